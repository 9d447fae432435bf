import { createParamDecorator, type ExecutionContext, type Type } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { toDto } from './input.pipe.js';

/** More than a well-formed file of the largest size can hold, so its own reader judges its length. */
const UPLOAD_BOUNDS = { objects: 25_000, items: 100_000 };

function bodyOf(context: ExecutionContext): unknown {
  return context.switchToHttp().getRequest<FastifyRequest>().body;
}

/** The bytes of an XML body. An empty body is an empty file, for its reader to refuse. */
export const XmlFile = createParamDecorator(
  (_data: unknown, context: ExecutionContext): unknown => bodyOf(context) ?? Buffer.alloc(0),
);

const UploadedBody = createParamDecorator((_data: unknown, context: ExecutionContext) =>
  bodyOf(context),
);

/** A JSON file that has been validated as a `dto`, or the bytes of an XML one. */
export function Upload(dto: Type<object>): ParameterDecorator {
  return UploadedBody({
    transform: (body: unknown) => (Buffer.isBuffer(body) ? body : toDto(dto, body, UPLOAD_BOUNDS)),
  });
}
