// Each of these sets the headers of a command's answer, and gives its body.
import type { FastifyReply } from 'fastify';
import type { GameTypes } from '../../engine/rules.js';
import type { CreatedGame } from '../commands/create-game.js';
import type { MoveResult } from '../commands/play-move.js';
import type { Update } from '../queries/present.js';
import { entityTag } from './entity-tags.js';

export function answerCreation<G extends GameTypes>(
  reply: FastifyReply,
  created: CreatedGame<G>,
): CreatedGame<G> {
  reply.header('location', `/v1/${created.game.kind}/games/${created.game.id}`);
  return created;
}

export function answerMove<G extends GameTypes>(
  reply: FastifyReply,
  { update, replayed }: MoveResult<G>,
): Update<G> {
  reply.header('etag', entityTag(update.game.version));
  if (replayed) reply.header('idempotent-replayed', 'true');
  return update;
}
