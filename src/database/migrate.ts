import { readdirSync } from 'node:fs';
import { type DataSource, MigrationExecutor, type MigrationInterface } from 'typeorm';
import { StartError } from '../config/start-error.js';

type MigrationClass = new () => MigrationInterface;

/** Any number would do, as long as every release uses the same one. */
const MIGRATION_LOCK = 7_275_687;

/** The default export of each file in migrations/, so that adding a file is enough. */
export async function loadMigrations(): Promise<MigrationClass[]> {
  const names = readdirSync(new URL('../../migrations', import.meta.url)).flatMap(
    (file) => /^(\d+-[\w-]+)\.[jt]s$/.exec(file)?.[1] ?? [],
  );
  const modules = names.map(
    (name) => import(`../../migrations/${name}.js`) as Promise<{ default: MigrationClass }>,
  );
  return (await Promise.all(modules)).map((module) => module.default);
}

/** Runs the pending migrations in one transaction, and names them. Replicas take turns. */
export async function migrate(dataSource: DataSource): Promise<string[]> {
  return dataSource.transaction(async (manager) => {
    await manager.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    const executor = new MigrationExecutor(dataSource, manager.queryRunner);
    const known = new Set(dataSource.migrations.map((migration) => migration.constructor.name));
    const stranger = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
    if (stranger) {
      throw new StartError(
        `The database has a migration that this release does not know (${stranger.name}). ` +
          'Run the newer release, or restore a backup from before it.',
      );
    }
    return (await executor.executePendingMigrations()).map((migration) => migration.name);
  });
}
