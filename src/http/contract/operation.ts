import { applyDecorators, HttpCode, type Type, UseGuards } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiOperation, type ApiOperationOptions, ApiResponse } from '@nestjs/swagger';
import type { BodyFormat } from '../bodies.js';
import { AdminGuard } from '../caller.js';
import { EVENT_STREAM_MEDIA_TYPE } from '../event-stream.js';
import { ProblemDto } from '../problem.dto.js';
import { PROBLEM_MEDIA_TYPE, type ProblemCode, PROBLEMS } from '../problems.js';
import { takesQuery } from '../queries.js';
import { inputFieldsOf } from './fields.js';
import { type JsonSchema, object, type Shape, text } from './shapes.js';

/** Who may call a route. The runner checks a `player`, since that takes the game. */
const SECURITY = {
  anyone: [],
  'anyone-or-admin': [{}, { adminKey: [] }],
  player: [{ gameToken: [] }, { adminKey: [] }],
  admin: [{ adminKey: [] }],
};

/** Nest overwrites `requestBody` with its own guess, so the true one travels under this key. */
export const REQUEST_BODY = 'x-request-body';

const RESPONSE_HEADERS = {
  Location: 'The path of what was created.',
  ETag: 'The game’s version, in quotes.',
  'Idempotent-Replayed': 'Sent, as `true`, only when the `Idempotency-Key` had been used.',
  'Retry-After': 'Seconds to wait before retrying.',
  'WWW-Authenticate': 'Always `Bearer`.',
};
type ResponseHeader = keyof typeof RESPONSE_HEADERS;

const ERROR_HEADERS: Record<number, ResponseHeader[]> = {
  401: ['WWW-Authenticate'],
  429: ['Retry-After'],
  503: ['Retry-After'],
};

export interface OperationSpec {
  /** Generated clients name a method after it, so it never changes. */
  id: string;
  summary: string;
  description?: string;
  access: keyof typeof SECURITY;
  /** The class of the JSON body. */
  body?: Type<object>;
  /** Marks the body as a file in these formats. It counts against the costly rate limit. */
  upload?: readonly BodyFormat[];
  /** JSON bodies that work as they stand, by title. Swagger UI shows the first. */
  examples?: Record<string, object>;
  /** Beside JSON ones these need the same titles, or Swagger UI loses them on a change of type. */
  xmlExamples?: Record<string, string>;
  answer: {
    status?: 200 | 201 | 204;
    description: string;
    type?: Type<object>;
    /** The media type of an answer that is not JSON. */
    text?: string;
    headers?: ResponseHeader[];
  };
  /** The codes beyond those that follow from the rest of the spec. */
  errors?: ProblemCode[];
  /** For monitors: not rate limited, and logged only when it fails. */
  probe?: boolean;
}

declare module 'fastify' {
  interface FastifyContextConfig extends Pick<OperationSpec, 'upload' | 'probe'> {
    operationId?: string;
    stream?: boolean;
    refusesQuery?: boolean;
  }
}

/** Declares a route to the contract and to the server at once. Every route has one. */
export function Operation(spec: OperationSpec): MethodDecorator {
  const { id: operationId, summary, description, access, answer, upload, probe } = spec;
  const { status = 200 } = answer;
  const stream = answer.text === EVENT_STREAM_MEDIA_TYPE;
  const operation = { operationId, summary, description, security: SECURITY[access] };
  const configureRoute: MethodDecorator = (prototype, method, descriptor) => {
    const refusesQuery = !probe && !takesQuery(prototype, method);
    const config = { operationId, upload, probe, stream, refusesQuery };
    RouteConfig(config)(prototype, method, descriptor);
  };
  return applyDecorators(
    HttpCode(status),
    configureRoute,
    ApiOperation({ ...operation, [REQUEST_BODY]: requestBodyOf(spec) } as ApiOperationOptions),
    ApiResponse({
      status,
      description: answer.description,
      headers: describeHeaders(answer.headers),
      content: contentOf(answer),
    }),
    ...errorResponses(errorCodesOf(spec, stream)),
    ...(access === 'admin' ? [UseGuards(new AdminGuard())] : []),
  );
}

function requestBodyOf(spec: OperationSpec): JsonSchema | undefined {
  const { body, upload, examples, xmlExamples } = spec;
  if (!body && !upload) return undefined;
  const takesXml = upload?.includes('xml') ?? false;
  const fields = body ? [...inputFieldsOf(body).values()] : [];
  return {
    required: takesXml || fields.some((field) => field.required),
    description: takesXml
      ? 'XML is the raw body, up to 2 MiB, in any usual encoding. It may also be sent as `text/xml`, `text/plain`, `application/octet-stream` or curl’s default form type.'
      : undefined,
    content: {
      ...(body && { 'application/json': media(object(body), examples) }),
      ...(takesXml && { 'application/xml': media(text, xmlExamples) }),
    },
  };
}

function media({ schema }: Shape, examples: Record<string, unknown> = {}): JsonSchema {
  const titled = Object.entries(examples).map(([title, value]) => [title, { value }]);
  return { schema, examples: Object.fromEntries(titled) };
}

function contentOf(answer: OperationSpec['answer']): Record<string, JsonSchema> | undefined {
  if (answer.text) {
    const itemSchema = answer.type && { 'x-message-schema': object(answer.type).schema };
    return { [answer.text]: { schema: text.schema, ...itemSchema } };
  }
  return answer.type && { 'application/json': { schema: object(answer.type).schema } };
}

function errorCodesOf(spec: OperationSpec, stream: boolean): ProblemCode[] {
  const codes = new Set<ProblemCode>(['invalid-request', ...(spec.errors ?? [])]);
  if (spec.access === 'player' || spec.access === 'admin') codes.add('unauthorized');
  if (spec.body ?? spec.upload) codes.add('too-large').add('unsupported-media-type');
  // A stream answers passing failures with 200 and `retry:`.
  if (!stream) codes.add('unavailable');
  if (!stream && !spec.probe) codes.add('rate-limited');
  return [...codes];
}

function errorResponses(codes: ProblemCode[]): MethodDecorator[] {
  const statuses = new Set(codes.map((code) => PROBLEMS[code].status));
  return [...statuses].map((status) => {
    const own = codes.filter((code) => PROBLEMS[code].status === status);
    const response = {
      status,
      description: own.map((code) => `\`${code}\`: ${PROBLEMS[code].title}.`).join(' '),
      headers: describeHeaders(ERROR_HEADERS[status]),
      content: { [PROBLEM_MEDIA_TYPE]: { schema: object(ProblemDto).schema } },
      'x-codes': own,
    };
    return ApiResponse(response);
  });
}

export function describeHeaders(names?: ResponseHeader[]): Record<string, JsonSchema> | undefined {
  const describe = (name: ResponseHeader): [string, JsonSchema] => [
    name,
    { description: RESPONSE_HEADERS[name], schema: text.schema },
  ];
  return names && Object.fromEntries(names.map(describe));
}
