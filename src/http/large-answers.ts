import type { FastifyInstance } from 'fastify';
import { isLarge, jsonBytesInSteps } from '../common/large-json.js';
import type { TimeSlicer } from '../limits/time-slicer.js';

declare module 'fastify' {
  interface FastifyReply {
    /** Spares a frequent answer the walk that measures it. */
    isKnownSmall: boolean;
  }
}

/** Writes any large JSON answer in slices. Fastify would hold the thread until it was done. */
export function writeLargeAnswersInSlices(fastify: FastifyInstance, slicer: TimeSlicer): void {
  fastify.decorateReply('isKnownSmall', false);
  fastify.addHook('preSerialization', (_request, reply, payload, done) => {
    if (reply.isKnownSmall || !isLarge(payload)) {
      done(null, payload);
      return;
    }
    const write = async (): Promise<void> => {
      const bytes = await slicer.run(jsonBytesInSteps(payload));
      // Fastify sends a buffer as it is, although its types allow only text here.
      reply.serializer(() => bytes as unknown as string);
    };
    write().then(() => done(null, payload), done);
  });
}
