import type { INestApplication } from '@nestjs/common';
import { type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { PREFIX_HEADER, publicPrefix } from '../public-path.js';
import { describeRoutes } from './openapi.js';
import { withRecordedAnswers } from './recorded-answers.js';

/** Swagger UI at /docs and the contract at /openapi.json, built when first asked for. */
export function serveContract(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => withRecordedAnswers(describeRoutes(app)), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Parlour API',
    patchDocumentOnRequest: (_request, reply, document) =>
      underPrefix(document, reply as FastifyReply),
    swaggerOptions: {
      validatorUrl: null,
      displayOperationId: true,
      // Unfolded, the list of schemas is drawn again at every click.
      defaultModelsExpandDepth: 0,
      plugins: [keepTextExamples, callOwnServer],
    },
  });
}

/** Behind a proxy that names its path, the contract's server is at that path. */
function underPrefix(document: OpenAPIObject, reply: FastifyReply): OpenAPIObject {
  reply.header('vary', [reply.getHeader('vary') ?? [], PREFIX_HEADER].flat().join(', '));
  const url = publicPrefix(reply.request) || '/';
  return { ...document, servers: document.servers?.map((server) => ({ ...server, url })) };
}

declare const location: { pathname: string };

/**
 * Sends requests to wherever the page came from, even through a proxy that does not name its path.
 * The source of this plugin is sent to the browser, so it can use nothing outside itself.
 */
function callOwnServer(): object {
  const url = location.pathname.replace(/\/docs(\/(index\.html)?)?$/, '') || '/';
  const updateJsonSpec = (update: (spec: OpenAPIObject) => unknown) => (spec: OpenAPIObject) =>
    update({ ...spec, servers: spec.servers?.map((server) => ({ ...server, url })) });
  return { statePlugins: { spec: { wrapActions: { updateJsonSpec } } } };
}

type Sampler = (schema: unknown, mediaType: unknown, config: unknown, example: unknown) => unknown;

/**
 * Swagger UI rebuilds an XML example from its schema, which for a file gives an error message.
 * The source of this plugin is sent to the browser, so it can use nothing outside itself.
 */
function keepTextExamples(): object {
  return {
    afterLoad: ({ fn }: { fn: { getSampleSchema: Sampler } }): void => {
      const sample = fn.getSampleSchema;
      fn.getSampleSchema = (schema, mediaType, config, example) =>
        typeof example === 'string' ? example : sample(schema, mediaType, config, example);
    },
  };
}
