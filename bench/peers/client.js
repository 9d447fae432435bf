// Speaks boardgame.io's protocol directly. Its own client would also run the game's reducer, on
// cores that the server needs.
import { io } from 'socket.io-client';

async function post(url, body) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.json();
}

function nextMessage(socket, type) {
  return new Promise((resolve) => socket.once(type, (_matchID, message) => resolve(message)));
}

/** One socket plays both seats, so each update is sent once, as Parlour's answer is. */
export async function openMatch(url, names) {
  const { matchID } = await post(`${url}/games/pig/create`, { numPlayers: 2 });
  const credentials = [];
  for (const playerName of names) {
    const joined = await post(`${url}/games/pig/${matchID}/join`, { playerName });
    credentials.push(joined.playerCredentials);
  }
  const socket = io(`${url}/pig`, { transports: ['websocket'], forceNew: true });
  socket.emit('sync', matchID, '0', credentials[0]);
  let { state } = await nextMessage(socket, 'sync');

  return {
    async move(type) {
      const playerID = state.ctx.currentPlayer;
      const payload = { type, args: [], playerID, credentials: credentials[playerID] };
      socket.emit('update', { type: 'MAKE_MOVE', payload }, state._stateID, matchID, playerID);
      state = await nextMessage(socket, 'update');
      const { G, ctx } = state;
      return ctx.gameover ? null : { score: G.scores[ctx.currentPlayer], turnTotal: G.turnTotal };
    },
    close: () => socket.close(),
  };
}
