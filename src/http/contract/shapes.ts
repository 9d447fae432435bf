import type { Type } from '@nestjs/common';
import { getSchemaPath } from '@nestjs/swagger';
import { ArrayMaxSize, ArrayMinSize, IsArray, IsBoolean, IsIn } from 'class-validator';
import { IsInt, IsObject, IsString, Matches, Max, Min, ValidateBy } from 'class-validator';
import { MAX_NAME_LENGTH, nameFault, normaliseName } from '../../common/names.js';
import { inputFieldsOf } from './fields.js';

export type JsonSchema = Record<string, unknown>;

/** A kind of value, stated once for both the contract and validation, so they cannot differ. */
export interface Shape {
  schema: JsonSchema;
  /** class-validator's decorators. Each message is the rest of a sentence about the field. */
  checks?: PropertyDecorator[];
  /** Brings a value to its usual form before it is checked. */
  tidy?: (value: unknown) => unknown;
  /** The class of a nested object. */
  dto?: Type<object>;
  /** The shape of a list's items. */
  items?: Shape;
}

/** What the contract must define for the references that shapes make. */
export const components = {
  classes: new Set<Type<object>>(),
  schemas: new Map<string, JsonSchema>(),
  tags: new Map<string, string>(),
};

/** Describes a heading of Swagger UI. Many generators name a class after it, so it never changes. */
export function tag(title: string, description: string): string {
  components.tags.set(title, description);
  return title;
}

/** Defines a schema under a name, and refers to it. */
export function named(name: string, schema: JsonSchema): Shape {
  if (components.schemas.has(name)) throw new Error(`Two schemas are named ${name}.`);
  components.schemas.set(name, schema);
  return { schema: { $ref: getSchemaPath(name) } };
}

export function integer(min?: number, max?: number): Shape {
  const range = max === undefined ? `, ${String(min)} or more` : ` from ${String(min)} to ${max}`;
  const options = { message: `must be a whole number${min === undefined ? '' : range}` };
  return {
    schema: { type: 'integer', minimum: min, maximum: max },
    checks: [
      IsInt(options),
      Min(min ?? -Number.MAX_SAFE_INTEGER, options),
      Max(max ?? Number.MAX_SAFE_INTEGER, options),
    ],
  };
}

// Without a format, some generators read a number as 32 bits.
export const decimal: Shape = { schema: { type: 'number', format: 'double' } };
export const largeInteger: Shape = { schema: { type: 'integer', format: 'int64' } };
export const probability: Shape = { schema: { ...decimal.schema, minimum: 0, maximum: 1 } };
export const time: Shape = { schema: { type: 'string', format: 'date-time' } };
export const uuid: Shape = { schema: { type: 'string', format: 'uuid' } };

export const text: Shape = {
  schema: { type: 'string' },
  checks: [IsString({ message: 'must be text' })],
};

export const flag: Shape = {
  schema: { type: 'boolean' },
  checks: [IsBoolean({ message: 'must be true or false' })],
};

export function textMatching(pattern: RegExp, inWords: string): Shape {
  return {
    schema: { type: 'string', pattern: pattern.source },
    checks: [Matches(pattern, { message: `must be ${inWords}` })],
  };
}

/** Normalised as every name is. */
export function name(maxLength: number = MAX_NAME_LENGTH): Shape {
  const faultOf = (value: unknown): string | null =>
    typeof value === 'string' ? nameFault(value, maxLength) : 'must be text';
  return {
    schema: { type: 'string', minLength: 1, maxLength },
    tidy: (value) => (typeof value === 'string' ? normaliseName(value) : value),
    checks: [
      ValidateBy({
        name: 'isName',
        validator: {
          validate: (value) => faultOf(value) === null,
          defaultMessage: (args) => faultOf(args?.value) ?? '',
        },
      }),
    ],
  };
}

export function constant(value: string): Shape {
  return { schema: { type: 'string', enum: [value] } };
}

/** A named enum. Call it once for each name. */
export function choice(schemaName: string, description: string, values: readonly string[]): Shape {
  return {
    ...named(schemaName, { type: 'string', description, enum: values }),
    checks: [IsIn(values, { message: () => `must be one of ${values.join(', ')}` })],
  };
}

export function object(dto: Type<object>): Shape {
  components.classes.add(dto);
  const message = (): string =>
    `must be an object, whose fields are: ${[...inputFieldsOf(dto).keys()].join(', ')}`;
  return {
    schema: { $ref: getSchemaPath(dto) },
    checks: [IsObject({ message })],
    dto,
  };
}

export function list(items: Shape, min?: number, max?: number): Shape {
  const size = min === max ? String(min) : `${String(min)} to ${String(max)}`;
  const options = { message: `must be a list${max === undefined ? '' : ` of ${size}`}` };
  return {
    schema: { type: 'array', items: items.schema, minItems: min, maxItems: max },
    checks: [
      IsArray(options),
      ArrayMinSize(min ?? 0, options),
      ArrayMaxSize(max ?? Infinity, options),
    ],
    items,
  };
}

/** An object whose keys are data. For answers only. */
export function mapOf(values: Shape): Shape {
  return { schema: { type: 'object', additionalProperties: values.schema } };
}

export function nullable(shape: Shape): Shape {
  const { schema } = shape;
  return {
    ...shape,
    schema: schema.$ref
      ? { anyOf: [schema, { type: 'null' }] }
      : { ...schema, type: [schema.type, 'null'] },
  };
}
