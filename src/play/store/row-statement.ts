import type { EntityMetadata } from 'typeorm';
import type { Statement } from '../../database/sql.js';

const statements = new WeakMap<EntityMetadata, Statement>();

/**
 * Reads one game of a kind, with its entity's columns under their property names. Every streamed
 * move needs this read, and TypeORM would build the query, and Postgres plan it, each time.
 */
export function rowStatement(entity: EntityMetadata): Statement {
  let statement = statements.get(entity);
  if (!statement) {
    const columns = entity.columns.map(({ query, databaseName, propertyName }) => {
      return `(${query?.('games') ?? `"${databaseName}"`}) AS "${propertyName}"`;
    });
    statement = {
      name: `read-${entity.name}`,
      text: `SELECT ${columns.join(', ')} FROM games WHERE id = $1 AND kind = $2`,
    };
    statements.set(entity, statement);
  }
  return statement;
}
