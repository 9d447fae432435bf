import rateLimit, { normalizeIP } from '@fastify/rate-limit';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Settings } from '../config/settings.js';
import { Sql } from '../database/sql.js';
import { Rejection } from '../common/rejection.js';
import { AdminKey } from './admin-key.js';
import { hashToken } from './tokens.js';

type Limiter = (request: FastifyRequest, reply: FastifyReply) => Promise<void>;

const COSTLY_SHARE = 1 / 20;
const TRACKED_ADDRESSES = 50_000;
const MAX_QUERIES_WAITING = 2000;

/** Decides, before a body is read, who is calling and whether the server takes the request. */
@Injectable()
export class Admission implements OnModuleDestroy {
  private stopping = false;

  constructor(
    private readonly settings: Settings,
    private readonly adminKey: AdminKey,
    private readonly sql: Sql,
  ) {}

  async install(fastify: FastifyInstance): Promise<void> {
    await fastify.register(rateLimit, { global: false });
    const perMinute = this.settings.rateLimitPerMinute;
    const limitAll = limiter(fastify, perMinute, 'requests');
    const limitCostly = limiter(fastify, Math.ceil(perMinute * COSTLY_SHARE), 'uploads and solves');

    fastify.decorateRequest('caller');
    fastify.addHook('onRequest', async (request, reply) => {
      const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
      const tokenHash = token ? hashToken(token) : null;
      request.caller = {
        tokenHash,
        isAdmin: tokenHash !== null && tokenHash === this.adminKey.hash,
        admitCostlyWork: () => limitCostly(request, reply),
      };
      if (this.stopping) throw new Rejection('unavailable', 'The server is stopping. Retry.');
      const { probe, upload } = request.routeOptions.config;
      if (probe) return;
      if (this.sql.pool.waitingCount > MAX_QUERIES_WAITING) {
        throw new Rejection('unavailable', 'The server is overloaded. Retry shortly.');
      }
      await limitAll(request, reply);
      if (upload) await limitCostly(request, reply);
    });
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }
}

/** A socket that was reset has no address, and some proxies forward the client's port as well. */
function clientOf({ ip = '' }: { ip?: string }): string {
  return normalizeIP(/^\[(.+)\]|^([\d.]+):\d+$/.exec(ip)?.slice(1).join('') ?? ip);
}

function limiter(fastify: FastifyInstance, max: number, what: string): Limiter {
  const options = { max, timeWindow: 60_000, cache: TRACKED_ADDRESSES, keyGenerator: clientOf };
  const count = fastify.createRateLimit(options);
  return async (request, reply) => {
    if (max === 0 || request.caller.isAdmin) return;
    const usage = await count(request);
    if (usage.isAllowed || !usage.isExceeded) return;
    reply.header('retry-after', usage.ttlInSeconds);
    throw new Rejection(
      'rate-limited',
      `The limit is ${max} ${what} a minute. Retry in ${usage.ttlInSeconds} s.`,
    );
  };
}
