import type { FastifyInstance } from 'fastify';
import { quote } from '../../common/names.js';
import { invalidField } from '../../common/rejection.js';
import { fieldPath } from './bounded-copy.js';

/** Pipes see only the queries that handlers ask for, so any other would be silently ignored. */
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
      done(invalidField(fieldPath('', key), message, 'unknown-field'));
    };
  });
}
