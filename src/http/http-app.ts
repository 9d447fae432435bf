import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Settings } from '../config/settings.js';
import { Log } from '../logging/log.js';
import { Metrics } from '../metrics/metrics.js';
import { Admission } from './admission.js';
import { unwrapAnswers } from './answer.js';
import { readBodies } from './bodies.js';
import { allowOrigins, sendSecurityHeaders } from './browser-policy.js';
import { serveContract } from './contract/openapi.js';
import { InputPipe } from './input.pipe.js';
import { problem } from './problem.dto.js';
import { answerMalformedRequest, noSuchRoute, ProblemFilter } from './problem.filter.js';
import { sendProblem } from './problem.filter.js';
import { recordRequests, requestIdOf } from './request-log.js';
import { serveWebClient } from './web-client.js';

const REQUEST_TIMEOUT_MS = 30_000;

/** Nest's own body parsers are off: `readBodies` takes their place. */
export const NEST_OPTIONS = { bodyParser: false, abortOnError: false };

export function createAdapter({ trustProxy }: Settings): FastifyAdapter {
  return new FastifyAdapter({
    trustProxy: typeof trustProxy === 'number' ? (_address, hop) => hop < trustProxy : trustProxy,
    genReqId: requestIdOf,
    requestTimeout: REQUEST_TIMEOUT_MS,
    return503OnClosing: false,
    skipMiddie: true,
    multipart: false,
    clientErrorHandler: answerMalformedRequest,
    // A path that cannot be decoded, or with an overlong id, names nothing.
    frameworkErrors: (_error: Error, request: FastifyRequest, reply: FastifyReply) =>
      sendProblem(reply, problem('not-found', noSuchRoute(request).message, request.id)),
  });
}

/** Everything that stands between the socket and the controllers, in the order it acts. */
export async function configureHttp(app: NestFastifyApplication): Promise<void> {
  const fastify = app.getHttpAdapter().getInstance();
  const log = app.get(Log);

  allowOrigins(app, app.get(Settings));
  recordRequests(fastify, log, app.get(Metrics));
  sendSecurityHeaders(fastify);
  await app.get(Admission).install(fastify);
  readBodies(fastify);
  app.useGlobalPipes(new InputPipe());
  unwrapAnswers(fastify);
  app.useGlobalFilters(new ProblemFilter(log));

  serveContract(app);
  await serveWebClient(fastify);
}
