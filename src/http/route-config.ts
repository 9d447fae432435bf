import type { FastifyContextConfig, FastifyRequest } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    routeConfig?: FastifyContextConfig;
  }
}

/** What `@Operation` declared. Fastify builds `routeOptions` anew each time that it is read. */
export function configOf(request: FastifyRequest): FastifyContextConfig {
  return (request.routeConfig ??= request.routeOptions.config);
}
