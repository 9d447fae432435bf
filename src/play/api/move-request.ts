import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { GameRequest, MoveRequest } from '../commands/game-request.js';
import { parseIfMatch } from './entity-tags.js';

type GameRoute = FastifyRequest<{
  Params: { id: string };
  Headers: { 'idempotency-key'?: string };
}>;

/** The principal, the game in the path and any `If-Match`, as plain values. */
export const CurrentGameRequest = createParamDecorator(
  (_data: unknown, context: ExecutionContext): GameRequest =>
    gameRequestOf(context.switchToHttp().getRequest<GameRoute>()),
);

/** The same for a move, which may also have a retry key. */
export const CurrentMove = createParamDecorator(
  (_data: unknown, context: ExecutionContext): MoveRequest => {
    const request = context.switchToHttp().getRequest<GameRoute>();
    const { principal, gameId, ifVersions } = gameRequestOf(request);
    const key = request.headers['idempotency-key'];
    return { principal, gameId, ifVersions, key, receivedAt: request.arrival.receivedAt };
  },
);

function gameRequestOf({ principal, params, headers }: GameRoute): GameRequest {
  return { principal, gameId: params.id, ifVersions: parseIfMatch(headers['if-match']) };
}
