import type { Sql } from '../../database/sql.js';
import type { Equipment } from '../../engine/referee.js';
import type { GameTypes } from '../../engine/rules.js';
import type { StoredGame } from '../store/stored-game.js';

/** By longer than a worker's job may take. */
const POSTPONE_DEADLINE = {
  name: 'postpone-deadline',
  text: `
    UPDATE games SET deadline = greatest(deadline, now() + interval '30 seconds')
    WHERE id = $1 AND version = $2 AND deadline > now()`,
};

/**
 * A bot's reply commits with the move before it. If the bot has to solve first, as after a
 * restart, that move must not run out of time meanwhile, on this server or any other.
 */
export function withBotsOffTheClock<G extends GameTypes>(
  equipment: Equipment<G>,
  { setup, match, deadline }: StoredGame<G>,
  sql: Sql,
): Equipment<G> {
  const think = deadline && equipment.bot?.bind(equipment);
  if (!think) return equipment;
  return {
    ...equipment,
    bot: async (level, sight) => {
      let postponed: Promise<unknown> | undefined;
      // A bot with its solution at hand is done before this runs.
      const slow = setImmediate(() => {
        // Should it fail, the commit still tests the deadline as it stands.
        postponed = sql.rows(POSTPONE_DEADLINE, setup.id, match.version).catch(() => undefined);
      });
      try {
        return await think(level, sight);
      } finally {
        clearImmediate(slow);
        await postponed;
      }
    },
  };
}
