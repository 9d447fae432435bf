import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { FastifyInstance } from 'fastify';
import type { Log } from '../logging/log.js';
import type { Metrics } from '../metrics/metrics.js';

/** A proxy's or a client's id is kept when it is plain enough to stand in a header and a log. */
export function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.-]{1,64}$/.test(given) ? given : randomUUID();
}

/** One log line and one measurement for each request. Neither holds a header, query or body. */
export function recordRequests(fastify: FastifyInstance, log: Log, metrics: Metrics): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id);
    done();
  });
  fastify.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const { operationId: operation = 'other', probe, stream } = request.routeOptions.config;
    if (!stream) metrics.requests.observe({ operation, status }, elapsedTime / 1000);
    log[probe && status === 200 ? 'debug' : 'info']('request', {
      requestId: request.id,
      method: request.method,
      path: request.url.split('?', 1)[0],
      status,
      ms: Math.round(elapsedTime * 10) / 10,
    });
    done();
  });
}
