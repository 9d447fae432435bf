import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { VERSION } from '../../config/version.js';
import { REQUEST_BODY } from './operation.js';
import { components } from './shapes.js';

const DESCRIPTION = `Turn-based games behind one contract.

Create a game, copy \`tokens.host\` from the answer into **Authorize**, and play it by its \`id\`.

Response fields are always present, null where empty. Clients must tolerate new fields, enum values and event types. Unknown request fields are refused. Every error is \`application/problem+json\`, and a refused request changes nothing.`;

export function buildContract(app: INestApplication): OpenAPIObject {
  const bearer = { type: 'http', scheme: 'bearer' } as const;
  const base = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Parlour')
    .setVersion(VERSION)
    .setDescription(DESCRIPTION)
    .addServer('/', 'The server that this contract came from.')
    .addSecurity('gameToken', { ...bearer, description: 'A game’s host token or a seat token.' })
    .addSecurity('adminKey', { ...bearer, description: 'The server’s `ADMIN_KEY`.' })
    .build();
  base.components = { ...base.components, schemas: Object.fromEntries(components.schemas) };
  const document = SwaggerModule.createDocument(app, base, {
    extraModels: [...components.classes],
  });
  return JSON.parse(JSON.stringify(document, straighten)) as OpenAPIObject;
}

/** Undoes the detours that `fields.ts` and `operation.ts` take around Nest's guesses. */
function straighten(_key: string, value: unknown): unknown {
  const node = (value ?? {}) as { allOf?: object[]; type?: unknown; [REQUEST_BODY]?: object };
  if (node.allOf?.length === 1) {
    const { allOf, type, ...notes } = node;
    return { ...allOf[0], ...notes };
  }
  const requestBody = node[REQUEST_BODY];
  return requestBody ? { ...node, requestBody, [REQUEST_BODY]: undefined } : value;
}

/** Swagger UI at /docs and the contract at /openapi.json, built when first asked for. */
export function serveContract(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => buildContract(app), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Parlour API',
    swaggerOptions: { validatorUrl: null, displayOperationId: true },
  });
}
