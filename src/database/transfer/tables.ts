import type { EntityManager } from 'typeorm';

export interface Table {
  name: string;
  /** The SQL type of each column, by name. */
  types: Record<string, string>;
  /** The tables that its foreign keys point to. */
  parents: string[];
}

/** TypeORM's record of what has run. An export holds it in its header instead. */
const MIGRATIONS_TABLE = 'migrations';

const TABLES = `
  SELECT
    relname AS name,
    (SELECT json_object_agg(attname, format_type(atttypid, atttypmod) ORDER BY attnum)
      FROM pg_attribute
      WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped) AS types,
    to_json(ARRAY(SELECT parent.relname
      FROM pg_constraint JOIN pg_class parent ON parent.oid = confrelid
      WHERE conrelid = own.oid)) AS parents
  FROM pg_class own JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE nspname = current_schema() AND relkind = 'r' AND relname <> '${MIGRATIONS_TABLE}'
    -- An extension's tables are its own business.
    AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = own.oid AND deptype = 'e')
  ORDER BY relname`;

/** Every table of data, each after those that it refers to. The catalog says which they are. */
export async function listTables(manager: EntityManager): Promise<Table[]> {
  const waiting = await manager.query<Table[]>(TABLES);
  const ordered: Table[] = [];
  const isWaiting = (parent: string): boolean => waiting.some(({ name }) => name === parent);
  while (waiting.length > 0) {
    const next = waiting.findIndex(({ parents }) => !parents.some(isWaiting));
    if (next < 0) throw new Error('Tables whose foreign keys form a cycle cannot be transferred.');
    ordered.push(...waiting.splice(next, 1));
  }
  return ordered;
}
