// The least that a durable move can cost in Node: one prepared write of a state and an event.
import { createServer } from 'node:http';
import { randomUUID } from 'node:crypto';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10 });
await pool.query(`
  CREATE TABLE games (id uuid PRIMARY KEY, version int NOT NULL, state json) WITH (fillfactor = 70);
  CREATE TABLE events (game_id uuid, seq int, data json, PRIMARY KEY (game_id, seq))`);

const MOVE = {
  name: 'move',
  text: `
    WITH moved AS (
      UPDATE games SET version = version + 1, state = $2 WHERE id = $1 RETURNING id, version
    )
    INSERT INTO events SELECT id, version, $3 FROM moved RETURNING seq`,
};
const STATE = JSON.stringify({ scores: [40, 50], turnTotal: 12, seat: 0 });
const EVENT = JSON.stringify({ type: 'rolled', seat: 0, faces: [4], points: 4 });

async function answer({ url }) {
  if (url !== '/') return pool.query({ ...MOVE, values: [url.slice(1), STATE, EVENT] });
  return pool.query('INSERT INTO games VALUES ($1, 0) RETURNING id', [randomUUID()]);
}

createServer(async (request, response) => {
  const { rows } = await answer(request);
  response.setHeader('content-type', 'application/json').end(JSON.stringify(rows[0]));
}).listen(process.env.PORT, '127.0.0.1');
