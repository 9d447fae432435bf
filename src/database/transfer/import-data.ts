import pg from 'pg';
import type { DataSource } from 'typeorm';
import { quote } from '../../common/names.js';
import { StartError } from '../../config/start-error.js';
import { findUnknown, whileMigrating } from '../migrate.js';
import { type Batch, damaged, type ExportReader, fromNewerRelease } from './export-format.js';
import { listTables, type Table } from './tables.js';

/**
 * Migrates an empty database to where the export was made, loads the rows, and migrates the rest
 * of the way, all in one transaction. Counts the rows.
 */
export async function importData(dataSource: DataSource, reader: ExportReader): Promise<number> {
  const unknown = findUnknown(dataSource, reader.migrations);
  if (unknown) throw fromNewerRelease(`migration ${quote(unknown)}`);

  return whileMigrating(dataSource, async (migrations, manager) => {
    if ((await listTables(manager)).length > 0) {
      throw new StartError(
        'The database is not empty. Import into a new database or DATA_DIR, before serving or migrating it.',
      );
    }
    for (const migration of await migrations.getPendingMigrations()) {
      if (reader.migrations.includes(migration.name)) await migrations.executeMigration(migration);
    }
    const tables = await listTables(manager);
    const names = tables.map(({ name }) => pg.escapeIdentifier(name)).join(', ');
    // Any rows that a migration adds are in the export too.
    await manager.query(`TRUNCATE ${names}`);

    let rowCount = 0;
    for await (const batch of reader.batches()) {
      await manager.query(insertStatement(batch, tables), [`[${batch.rows.join(',')}]`]);
      rowCount += batch.rows.length;
    }
    await manager.query(`ANALYZE ${names}`);
    await migrations.executePendingMigrations();
    return rowCount;
  });
}

/** Names from the file count only if the catalog has them, and types come from it alone. */
function insertStatement({ table, columns }: Batch, tables: Table[]): string {
  const types = new Map(Object.entries(tables.find(({ name }) => name === table)?.types ?? {}));
  const values = columns.map((column, index) => {
    const type = types.get(column);
    if (!type) throw damaged(`Parlour has no column ${quote(`${table}.${column}`)}`);
    return `(fields ->> ${index})::${type}`;
  });
  return `
    INSERT INTO ${pg.escapeIdentifier(table)} (${columns.map(pg.escapeIdentifier).join(', ')})
    SELECT ${values.join(', ')} FROM jsonb_array_elements($1) AS fields`;
}
