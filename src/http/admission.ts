import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Authenticator } from '../auth/authenticator.js';
import { bearerToken } from '../auth/tokens.js';
import { Rejection } from '../common/rejection.js';
import { Sql } from '../database/sql.js';
import { clientOf } from '../limits/client-address.js';
import { RateLimits } from '../limits/rate-limits.js';

const MAX_QUERIES_WAITING = 2000;

/**
 * Decides whether the server takes a request at all. It runs in a Fastify hook, because Nest's
 * guards run only after the body has been read, and only for Nest's own routes.
 */
@Injectable()
export class Admission implements OnModuleDestroy {
  private stopping = false;

  constructor(
    private readonly authenticator: Authenticator,
    private readonly limits: RateLimits,
    private readonly sql: Sql,
  ) {}

  admit(request: FastifyRequest): void {
    if (this.stopping) throw new Rejection('unavailable', 'The server is stopping. Retry.');
    const { probe, upload } = request.routeOptions.config;
    if (probe) return;
    if (this.sql.pool.waitingCount > MAX_QUERIES_WAITING) {
      throw new Rejection('unavailable', 'The server is overloaded. Retry shortly.');
    }
    if (!this.limits.enabled) return;
    const token = bearerToken(request.headers.authorization);
    const principal = this.authenticator.identify(token, clientOf(request.ip));
    this.limits.admitRequest(principal);
    if (upload) this.limits.admitCostlyWork(principal);
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }
}
