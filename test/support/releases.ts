import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const FOLDER = resolve('test/fixtures/releases');

/** What `npm run record:release` kept of each release, oldest first. */
export const releases = readdirSync(FOLDER)
  .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
  .map((version) => {
    const read = (name) => JSON.parse(readFileSync(join(FOLDER, version, `${name}.json`), 'utf8'));
    return {
      version,
      exportFile: join(FOLDER, version, 'export.jsonl'),
      migrations: read('migrations'),
      reads: read('reads'),
      sequel: read('sequel'),
    };
  });

/** Any text will do in these fields, though a null must stay one. */
const loosened = (value, fields) =>
  JSON.parse(JSON.stringify(value), (key, inner) =>
    fields.includes(key) && inner !== null ? expect.any(String) : inner,
  );

/** Answers may have gained fields since. */
async function expectSameAnswers(api, exchanges, looseFields) {
  for (const { method, path, token, key, body, ...recorded } of exchanges) {
    const headers = key && { 'idempotency-key': key };
    const answer = await api.send(method, path, body, { token, headers });
    expect({
      path,
      status: answer.status,
      replayed: answer.headers.get('idempotent-replayed'),
      answer: answer.body,
    }).toMatchObject({ path, ...loosened(recorded, looseFields) });
  }
}

/** A clock that ran out while the data lay unused gets a fresh turn. */
export const expectSameReads = (api, { reads }) => expectSameAnswers(api, reads, ['deadline']);

export const expectSameSequel = (api, { sequel }) =>
  expectSameAnswers(api, sequel, ['deadline', 'at', 'updatedAt', 'token']);

/** The rows of an export, in an order that does not depend on the database's. */
export const rowsOf = (text) =>
  text
    .split('\n')
    .filter((line) => line.startsWith('['))
    .sort();
