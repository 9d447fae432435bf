// boardgame.io serving Pig: on Postgres if DATABASE_URL is set, else from memory.
import { PostgresStore } from 'bgio-postgres';
import { INVALID_MOVE } from 'boardgame.io/dist/cjs/core.js';
import { Server } from 'boardgame.io/dist/cjs/server.js';

const TARGET_SCORE = 100;

function roll({ G, random, events }) {
  G.face = random.D6();
  G.turnTotal = G.face === 1 ? 0 : G.turnTotal + G.face;
  if (G.face === 1) events.endTurn();
}

function hold({ G, ctx, events }) {
  if (G.turnTotal === 0) return INVALID_MOVE;
  G.scores[ctx.currentPlayer] += G.turnTotal;
  G.turnTotal = 0;
  events.endTurn();
}

const pig = {
  name: 'pig',
  // Undo would keep a copy of the state for each move of a turn, and slow boardgame.io down.
  disableUndo: true,
  setup: () => ({ scores: [0, 0], turnTotal: 0, face: null }),
  moves: { roll: { move: roll, client: false }, hold },
  endIf: ({ G }) => {
    const winner = G.scores.findIndex((score) => score >= TARGET_SCORE);
    return winner >= 0 ? { winner } : undefined;
  },
};

const { DATABASE_URL: url, PORT: port } = process.env;
// The pool is as large as Parlour's.
const db = url && new PostgresStore(url, { logging: false, pool: { max: 10 } });
// `port` goes to Node's listen() as it is, which is the only way to name a host.
await Server({ games: [pig], db, origins: false }).run({ port: { host: '127.0.0.1', port } });
