import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { FastifyInstance } from 'fastify';
import { quote } from '../common/names.js';
import { invalidField } from '../common/rejection.js';

/** Whether a controller's method has a `@Query()` parameter. */
export function takesQuery(prototype: object, method: string | symbol): boolean {
  const found: unknown = Reflect.getMetadata(ROUTE_ARGS_METADATA, prototype.constructor, method);
  return Object.keys(found ?? {}).some((key) => key.startsWith(`${RouteParamtypes.QUERY}:`));
}

/** `InputPipe` sees only the queries that handlers ask for. Any other would be ignored in silence. */
export function refuseStrayQueries(fastify: FastifyInstance): void {
  fastify.addHook('onRoute', (route) => {
    if (!route.config?.refusesQuery) return;
    route.preValidation = ({ query }, _reply, done) => {
      const [key] = Object.keys(query as object);
      if (key === undefined) {
        done();
        return;
      }
      const message = `${quote(key)} is not a known field. This route takes no query.`;
      done(invalidField(key.slice(0, 100), message, 'unknown-field'));
    };
  });
}
