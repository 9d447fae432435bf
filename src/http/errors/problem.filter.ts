import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import { errorCodes, type FastifyReply, type FastifyRequest } from 'fastify';
import { RateLimited, Rejection } from '../../common/rejection.js';
import { causeOf, isDatabaseUnavailable } from '../../database/failures.js';
import { Log } from '../../logging/log.js';
import { tooLarge, unsupportedMediaType } from '../input/bodies.js';
import { problem, type ProblemDto } from './problem.dto.js';
import { codeOfStatus } from './problems.js';
import { noSuchRoute, sendProblem } from './send-problem.js';

const DATABASE_AWAY =
  'The database is not answering. Retry shortly. Repeat a move with the same Idempotency-Key.';
const SERVER_FAULT = 'The server has a fault. Report it with this request’s id.';

/** Turns whatever was thrown into problem+json. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const body = problemFor(error, reply.request);
    if (body.code === 'internal-error') {
      this.log.error('A request failed', { requestId: body.requestId, error });
    }
    if (error instanceof RateLimited) reply.header('retry-after', error.retryAfterSeconds);
    sendProblem(reply, body, body.code === 'unavailable' ? causeOf(error) : undefined);
  }
}

function problemFor(thrown: unknown, request: FastifyRequest): ProblemDto {
  const error = thrown instanceof HttpException ? (reworded(thrown, request) ?? thrown) : thrown;
  if (error instanceof Rejection) {
    return problem(error.code, error.message, request.id, error.errors);
  }
  if (error instanceof HttpException) {
    const status = error.getStatus();
    const code = codeOfStatus(status);
    const detail = code === 'internal-error' ? SERVER_FAULT : error.message;
    return { ...problem(code, detail, request.id), status };
  }
  if (isDatabaseUnavailable(error)) return problem('unavailable', DATABASE_AWAY, request.id);
  return problem('internal-error', SERVER_FAULT, request.id);
}

/** The router's and the body parser's own errors do not say how to mend the request. */
function reworded(error: HttpException, request: FastifyRequest): Rejection | null {
  const { cause } = error;
  const isFastifys = cause instanceof Error && 'statusCode' in cause;
  if (error.getStatus() === 404 && (request.is404 || isFastifys)) return noSuchRoute(request);
  if (cause instanceof errorCodes.FST_ERR_CTP_BODY_TOO_LARGE) return tooLarge(request);
  if (cause instanceof errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE) {
    return unsupportedMediaType(request);
  }
  if (!isFastifys) return null;
  return new Rejection('invalid-request', `The request is malformed: ${error.message}.`);
}
