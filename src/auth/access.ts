import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import type { Principal } from './principal.js';

/**
 * Who may call a route.
 * - `anyone-or-admin` is open to all, and shows the admin more.
 * - `player` needs a token of the game in the path. The command checks it, since it loads the game.
 */
export type Access = 'anyone' | 'anyone-or-admin' | 'player' | 'admin';

/** Every route needs this, which `@Operation` applies. `AuthGuard` refuses a route without it. */
export const Allow = Reflector.createDecorator<Access>();

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by `AuthGuard`. */
    principal: Principal;
  }
}

export const CurrentPrincipal = createParamDecorator(
  (_data: unknown, context: ExecutionContext): Principal =>
    context.switchToHttp().getRequest<FastifyRequest>().principal,
);
