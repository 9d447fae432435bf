import { type CanActivate, createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Rejection } from '../common/rejection.js';

/** Who sent a request. */
export interface Caller {
  /** The hash of the bearer token, if there was one. */
  tokenHash: string | null;
  isAdmin: boolean;
  /** Counts a solve or a check against the caller's rate limit, and throws once that is spent. */
  admitCostlyWork: () => Promise<void>;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
  }
}

export function requestOf(context: ExecutionContext): FastifyRequest {
  return context.switchToHttp().getRequest<FastifyRequest>();
}

export const CalledBy = createParamDecorator(
  (_data: unknown, context: ExecutionContext): Caller => requestOf(context).caller,
);

export class AdminGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    if (requestOf(context).caller.isAdmin) return true;
    throw new Rejection('unauthorized', 'Send the admin key as "Authorization: Bearer <key>".');
  }
}
