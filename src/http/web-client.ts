import { existsSync } from 'node:fs';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { packageFile } from '../config/package-files.js';

/** Serves the built web client at `/`. A server built without it still serves the API. */
export async function serveWebClient(fastify: FastifyInstance): Promise<void> {
  const root = packageFile('web/dist');
  if (!existsSync(root)) return;
  await fastify.register(fastifyStatic, {
    root,
    wildcard: false,
    cacheControl: false,
    decorateReply: false,
    setHeaders: (reply, path) => {
      // An asset's name holds a hash of its content.
      if (/[\\/]assets[\\/][^\\/]+$/.test(path)) {
        reply.header('cache-control', 'public, max-age=31536000, immutable');
      }
    },
  });
}
