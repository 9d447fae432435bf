import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { MoveRequest } from '../commands/game-request.js';
import { parseIfMatch } from './entity-tags.js';

type MoveRoute = FastifyRequest<{
  Params: { id: string };
  Headers: { 'idempotency-key'?: string };
}>;

/** The principal, the game in the path and the headers of a move, as plain values. */
export const CurrentMove = createParamDecorator(
  (_data: unknown, context: ExecutionContext): MoveRequest => {
    const { principal, params, headers } = context.switchToHttp().getRequest<MoveRoute>();
    return {
      principal,
      gameId: params.id,
      key: headers['idempotency-key'],
      ifVersions: parseIfMatch(headers['if-match']),
    };
  },
);
