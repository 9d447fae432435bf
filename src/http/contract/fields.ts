import type { Type } from '@nestjs/common';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import type { JsonSchema, Shape } from './shapes.js';

export interface InputField {
  shape: Shape;
  required: boolean;
}

/** `default` and `example`, for the contract. */
type Notes = Pick<JsonSchema, 'default' | 'example'>;

const INPUT_FIELDS = Symbol('input fields');

/** Names a class in the contract by hand, so that renaming the class changes no client. */
export function Schema(name: string, description: string): ClassDecorator {
  return ApiSchema({ name, description });
}

/** A field of an answer. It is always present. */
export function Field(shape: Shape, description: string): PropertyDecorator {
  return property(shape, { description, required: true });
}

/** A field of a body or query that must be given. */
export function RequiredField(
  shape: Shape,
  description: string,
  notes: Partial<Notes> = {},
): PropertyDecorator {
  return inputField({ shape, required: true }, { description, ...notes });
}

/** A field of a body or query that may be left out. Null counts as left out. */
export function OptionalField(
  shape: Shape,
  description: string,
  notes: Partial<Notes> = {},
): PropertyDecorator {
  return inputField({ shape, required: false }, { description, ...notes });
}

/** The fields that a request class takes, inherited ones included. */
export function inputFieldsOf(dto: Type<object>): ReadonlyMap<string, InputField> {
  const fields = Reflect.getMetadata(INPUT_FIELDS, dto) as Map<string, InputField> | undefined;
  return fields ?? new Map();
}

function inputField(field: InputField, notes: JsonSchema): PropertyDecorator {
  return (prototype, key) => {
    const dto = prototype.constructor as Type<object>;
    const fields = new Map(inputFieldsOf(dto)).set(String(key), field);
    Reflect.defineMetadata(INPUT_FIELDS, fields, dto);
    property(field.shape, { ...notes, required: field.required })(prototype, key);
  };
}

function property({ schema }: Shape, notes: JsonSchema): PropertyDecorator {
  // Swagger's decorator takes a reference only inside a combinator, guesses a type where it is
  // given none, and mixes in what a parent class said. Inside `allOf` a schema is left alone.
  return ApiProperty({ type: 'string', allOf: [schema], ...notes });
}
