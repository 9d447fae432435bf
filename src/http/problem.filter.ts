import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { causeOf, isDatabaseUnavailable } from '../database/failures.js';
import { quote } from '../common/names.js';
import { Rejection } from '../common/rejection.js';
import type { Log } from '../logging/log.js';
import { tooLarge, unsupportedMediaType } from './bodies.js';
import { EVENT_STREAM_HEADERS, retryLater } from './event-stream.js';
import { problem, type ProblemDto } from './problem.dto.js';
import { PROBLEM_MEDIA_TYPE } from './problems.js';

/** Turns whatever was thrown into problem+json. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const { request } = reply;
    const rejection = asRejection(error, request);
    if (rejection) {
      const { code, message, errors } = rejection;
      const cause = code === 'unavailable' ? causeOf(error) : undefined;
      sendProblem(reply, problem(code, message, request.id, errors), cause);
      return;
    }
    this.log.error('A request failed', { requestId: request.id, error });
    const detail = 'The server has a fault. Report it with this request’s id.';
    sendProblem(reply, problem('internal-error', detail, request.id));
  }
}

export function sendProblem(reply: FastifyReply, body: ProblemDto, cause?: string): void {
  reply.refusal = { code: body.code, cause };
  const isPassing = body.code === 'rate-limited' || body.code === 'unavailable';
  if (isPassing && !reply.hasHeader('retry-after')) reply.header('retry-after', 1);
  if (body.code === 'unauthorized') reply.header('www-authenticate', 'Bearer');
  // Fastify would hang up, and a client that is still sending would see that and not the answer.
  if (body.code === 'too-large') reply.removeHeader('connection');
  if (isPassing && reply.request.routeOptions.config.stream) {
    // EventSource gives up for good on any other status.
    const seconds = Number(reply.getHeader('retry-after'));
    reply.code(200).headers(EVENT_STREAM_HEADERS).send(retryLater(seconds, body.code));
    return;
  }
  reply.code(body.status).type(PROBLEM_MEDIA_TYPE).send(JSON.stringify(body));
}

export function noSuchRoute({ method, originalUrl: url, server }: FastifyRequest): Rejection {
  const taken = ['GET', 'POST', 'PUT', 'DELETE'].filter(
    (other) => other !== method && server.findRoute({ method: other, url }),
  );
  const fix = taken.length > 0 ? `This path takes ${taken.join(' or ')}.` : 'See /docs.';
  return new Rejection('not-found', `Nothing answers ${method} ${quote(url)}. ${fix}`);
}

function asRejection(error: unknown, request: FastifyRequest): Rejection | null {
  if (error instanceof Rejection) return error;
  const status =
    error instanceof HttpException
      ? error.getStatus()
      : (error as { statusCode?: number } | null)?.statusCode;
  if (status === 404) return noSuchRoute(request);
  if (status === 413) return tooLarge(request);
  if (status === 415) return unsupportedMediaType(request);
  if (status !== undefined && status >= 400 && status < 500) {
    return new Rejection(
      'invalid-request',
      `The request is malformed: ${(error as Error).message}.`,
    );
  }
  if (isDatabaseUnavailable(error)) {
    return new Rejection(
      'unavailable',
      'The database is not answering. Retry shortly. Repeat a move with the same Idempotency-Key.',
    );
  }
  return null;
}
