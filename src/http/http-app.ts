import { type IncomingMessage, maxHeaderSize } from 'node:http';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Settings } from '../config/settings.js';
import { Log } from '../logging/log.js';
import { Metrics } from '../metrics/metrics.js';
import { Admission } from './admission.js';
import { unwrapAnswers } from './answer.js';
import { readBodies } from './bodies.js';
import { allowOrigins, sendSecurityHeaders } from './browser-policy.js';
import { serveContract } from './contract/swagger-ui.js';
import { InputPipe } from './input.pipe.js';
import { answerMalformedRequest } from './malformed-request.js';
import { problem } from './problem.dto.js';
import { noSuchRoute, ProblemFilter, sendProblem } from './problem.filter.js';
import { refuseStrayQueries } from './queries.js';
import { recordRequests, requestIdOf } from './request-log.js';
import { serveWebClient } from './web-client.js';

const HEADERS_TIMEOUT_MS = 15_000;
const REQUEST_TIMEOUT_MS = 30_000;
/** Drops a client that has stopped reading its answer. A stream's comments come sooner. */
const STALLED_CLIENT_MS = 60_000;

/** Nest's own body parsers are off: `readBodies` takes their place. */
export const NEST_OPTIONS = { bodyParser: false, abortOnError: false };

export function createAdapter({ trustProxy }: Settings): FastifyAdapter {
  return new FastifyAdapter({
    trustProxy: typeof trustProxy === 'number' ? (_address, hop) => hop < trustProxy : trustProxy,
    genReqId: requestIdOf,
    // Left at its default of 60 s, the headers' limit would swap places with the request's.
    http: { headersTimeout: HEADERS_TIMEOUT_MS, connectionsCheckingInterval: 2000 },
    requestTimeout: REQUEST_TIMEOUT_MS,
    connectionTimeout: STALLED_CLIENT_MS,
    // What the router itself refuses skips every hook, and so has no CORS headers or log line.
    routerOptions: { maxParamLength: maxHeaderSize },
    rewriteUrl: decodableUrl,
    return503OnClosing: false,
    skipMiddie: true,
    multipart: false,
    clientErrorHandler: answerMalformedRequest,
    frameworkErrors: (_error: Error, request: FastifyRequest, reply: FastifyReply) =>
      sendProblem(reply, problem('not-found', noSuchRoute(request).message, request.id)),
  });
}

/** A path with a broken escape is taken literally, and so names nothing. */
function decodableUrl({ url = '/' }: IncomingMessage): string {
  if (!url.includes('%')) return url;
  const [path = ''] = url.split('?', 1);
  try {
    decodeURIComponent(path);
    return url;
  } catch {
    return path.replaceAll('%', '%25') + url.slice(path.length);
  }
}

/** Everything that stands between the socket and the controllers, in the order it acts. */
export async function configureHttp(app: NestFastifyApplication): Promise<void> {
  const fastify = app.getHttpAdapter().getInstance();
  const log = app.get(Log);

  recordRequests(fastify, log, app.get(Metrics));
  allowOrigins(app, app.get(Settings));
  sendSecurityHeaders(fastify);
  await app.get(Admission).install(fastify);
  readBodies(fastify);
  refuseStrayQueries(fastify);
  app.useGlobalPipes(new InputPipe());
  unwrapAnswers(fastify);
  app.useGlobalFilters(new ProblemFilter(log));

  serveContract(app);
  await serveWebClient(fastify);
}
