import { Postgres } from '../../../scripts/postgres.js';
import { createDatabase } from '../../support/database.js';

/** A Postgres server for the tests of one file. */
export function usePostgres() {
  const postgres = {
    server: null,
    /** The settings that lead to a new, empty database. */
    newDatabase: async () => (await createDatabase(postgres.server.url)).env,
  };
  beforeAll(async () => {
    postgres.server = await Postgres.create();
  });
  afterAll(() => postgres.server?.remove());
  return postgres;
}
