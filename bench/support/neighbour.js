// Keeps up one load from its own address, and ignores every refusal. It counts its answers by status.
import { Pool } from 'undici';
import { Client } from './client.js';
import { runAsLoad } from './load.js';
import { LOADS } from './neighbour-loads.js';

await runAsLoad(async ({ name, url, address, ADMIN_KEY }) => {
  const client = new Client(url);
  const asAdmin = (path, body) =>
    client.send('POST', path, body, { authorization: `Bearer ${ADMIN_KEY}` });
  const { inFlight, prepare } = LOADS[name];
  const nextRequest = await prepare(asAdmin);

  const pool = new Pool(url, { localAddress: address, bodyTimeout: 0 });
  const answers = {};
  let count = 0;
  async function keepAsking(lane) {
    for (;;) {
      const { statusCode, headers, body } = await pool.request(nextRequest(count++, lane));
      const status = headers['retry-after'] && statusCode === 200 ? 429 : statusCode;
      answers[status] = (answers[status] ?? 0) + 1;
      for await (const chunk of body) void chunk;
    }
  }
  for (let lane = 0; lane < inFlight; lane += 1) keepAsking(lane);
  return () => answers;
});
