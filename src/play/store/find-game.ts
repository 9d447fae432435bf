import type { Repository } from 'typeorm';
import type { Statement } from '../../database/sql.js';
import type { GameEntity } from './game.entity.js';

/**
 * `games.findOneBy({ id: $1 })` as a prepared statement. A server that streams a game reads it
 * after every move, and building and planning that query each time took most of its CPU.
 */
export function findGameStatement<Game extends GameEntity>({
  metadata,
}: Repository<Game>): Statement {
  const kind = String(metadata.discriminatorValue);
  const columns = metadata.columns.map(
    ({ query, databaseName, propertyName }) =>
      `(${query?.('games') ?? `"${databaseName}"`}) AS "${propertyName}"`,
  );
  return {
    name: `find-${kind}-game`,
    text: `SELECT ${columns.join(', ')} FROM games WHERE id = $1 AND kind = '${kind}'`,
  };
}
