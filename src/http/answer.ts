import type { FastifyInstance } from 'fastify';

/** A body with headers, so that a service can set them without holding the reply. */
export class Answer<Body> {
  constructor(
    readonly body: Body,
    readonly headers: Record<string, string>,
  ) {}
}

export function unwrapAnswers(fastify: FastifyInstance): void {
  fastify.addHook('preSerialization', (_request, reply, payload, done) => {
    if (payload instanceof Answer) reply.headers(payload.headers);
    done(null, payload instanceof Answer ? payload.body : payload);
  });
}
