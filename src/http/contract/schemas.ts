// Options for `@ApiProperty` that several DTOs share.
import { getSchemaPath } from '@nestjs/swagger';

export type JsonSchema = Record<string, unknown>;

// Without a format, some generators read a number as 32 bits.
export const DECIMAL = { type: 'number', format: 'double' } as const;
export const PROBABILITY = { ...DECIMAL, minimum: 0, maximum: 1 } as const;
export const TIME = { type: 'string', format: 'date-time' } as const;
export const UUID = { type: 'string', format: 'uuid' } as const;

export interface NamedEnum {
  enum: string[];
  enumName: string;
  enumSchema: { description: string };
}

/** An enum that has a name of its own in the contract, so that generators make one type of it. */
export function namedEnum(name: string, description: string, values: readonly string[]): NamedEnum {
  return { enum: [...values], enumName: name, enumSchema: { description } };
}

/** Refers to a schema that a controller defines with `@ApiNamedSchemas`. */
export function namedSchema(name: string): { allOf: { $ref: string }[] } {
  return { allOf: [{ $ref: getSchemaPath(name) }] };
}
