import { createParamDecorator, type ExecutionContext, type Type } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { SentFile } from '../../xml/decode.js';
import { charsetOf } from './bodies.js';
import { toDto } from './input.pipe.js';

/** More than a well-formed file of the largest size can hold, so its own reader judges its length. */
const UPLOAD_BOUNDS = { objects: 25_000, items: 100_000 };

function requestOf(context: ExecutionContext): FastifyRequest {
  return context.switchToHttp().getRequest<FastifyRequest>();
}

function fileOf(request: FastifyRequest): SentFile {
  const bytes = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
  return { bytes, charset: charsetOf(request) };
}

/** An XML body as a `SentFile`. An empty body is an empty file, for its reader to refuse. */
export const XmlFile = createParamDecorator((_data: unknown, context: ExecutionContext) =>
  fileOf(requestOf(context)),
);

const UploadRequest = createParamDecorator((_data: unknown, context: ExecutionContext) =>
  requestOf(context),
);

/** A JSON file that has been validated as a `dto`, or an XML one as a `SentFile`. */
export function Upload(dto: Type<object>): ParameterDecorator {
  return UploadRequest({
    transform: (request: FastifyRequest) =>
      Buffer.isBuffer(request.body) ? fileOf(request) : toDto(dto, request.body, UPLOAD_BOUNDS),
  });
}
