import { migrationChecksums } from '../../scripts/release/migration-checksums.js';
import { startApp } from '../support/app.js';
import { createDatabase } from '../support/database.js';
import { expectSameReads, expectSameSequel, releases } from '../support/releases.js';
import { runParlour } from '../support/server-process.js';

describe.each(releases)('the data of release $version', (release) => {
  let database, server;

  beforeAll(async () => {
    database = await createDatabase();
    const { code, output } = await runParlour(['import', release.exportFile], database.env);
    if (code !== 0) throw new Error(output);
    server = await startApp({ env: database.env });
  }, 120_000);

  afterAll(async () => {
    await server?.close();
    await database?.drop();
  });

  test('was made by migrations that nobody has edited since (add a new one instead)', () => {
    expect(migrationChecksums()).toMatchObject(release.migrations);
  });

  test('has games of each kind in each status, each dice mode, a clock and a checkpoint', async () => {
    const [found] = await server.sql(`
      SELECT count(DISTINCT (kind, status))::int AS "kindsAndStatuses",
        count(DISTINCT dice_mode)::int AS "diceModes",
        bool_or(deadline IS NOT NULL) AS clock,
        bool_or(status = 'active' AND state_version < version) AS checkpoint
      FROM games`);
    // An RPG never waits for players.
    expect(found).toMatchObject({ diceModes: 3, clock: true, checkpoint: true });
    expect(found.kindsAndStatuses).toBeGreaterThanOrEqual(4 * 3 - 1);
  });

  test('reads as it did', () => expectSameReads(server.api, release));

  test('plays on as it did, with its old tokens and retry keys', async () => {
    expect(release.sequel.filter(({ replayed }) => replayed)).not.toEqual([]);
    await expectSameSequel(server.api, release);
  });
});
