// class-validator decorators for what the stock ones do not cover. Each also states its bounds in
// the contract, so that the two cannot differ.
import { applyDecorators, type Type as Class } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import {
  ArrayMaxSize,
  ArrayMinSize,
  IsArray,
  IsObject,
  ValidateBy,
  ValidateNested,
} from 'class-validator';
import { MAX_NAME_LENGTH, nameFault, normaliseName } from '../../common/names.js';

interface Range {
  min?: number;
  max?: number;
}

/** Unlike `@IsInt`, it refuses a number too large to be exact, and its message gives the range. */
export function IsWholeNumber({ min, max, each }: Range & { each?: true } = {}): PropertyDecorator {
  const range = max === undefined ? `, ${String(min)} or more` : ` from ${String(min)} to ${max}`;
  const validator = {
    validate: (value: number) =>
      Number.isSafeInteger(value) && value >= (min ?? -Infinity) && value <= (max ?? Infinity),
    defaultMessage: () => `$property must be a whole number${min === undefined ? '' : range}`,
  };
  return applyDecorators(
    ValidateBy({ name: 'isWholeNumber', validator }, { each }),
    ApiProperty({ type: 'integer', minimum: min, maximum: max, isArray: each }),
  );
}

/** Reads a number from a query. `@Type(() => Number)` would also take "", "0x10" and "1e3". */
export function FromDigits(): PropertyDecorator {
  return Transform(({ value }: { value: unknown }) =>
    typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : value,
  );
}

/** The name of a player, a move or a definition. It is normalised before it is checked. */
export function IsName(maxLength: number = MAX_NAME_LENGTH): PropertyDecorator {
  const faultOf = (value: unknown): string | null =>
    typeof value === 'string' ? nameFault(value, maxLength) : 'must be a string';
  return applyDecorators(
    Transform(({ value }: { value: unknown }) =>
      typeof value === 'string' ? normaliseName(value) : value,
    ),
    ValidateBy({
      name: 'isName',
      validator: {
        validate: (value) => faultOf(value) === null,
        defaultMessage: (args) => `$property ${String(faultOf(args?.value))}`,
      },
    }),
    ApiProperty({ type: 'string', minLength: 1, maxLength }),
  );
}

/** An object of another DTO class. */
export function IsNested(dto: Class): PropertyDecorator {
  return applyDecorators(
    IsObject(),
    ValidateNested(),
    Type(() => dto),
    ApiProperty({ type: dto }),
  );
}

/** A list of objects of another DTO class. Give both ends of its length, or neither. */
export function IsListOf(dto: Class, { min, max }: Range = {}): PropertyDecorator {
  const length = min === max ? String(min) : `${String(min)} to ${String(max)}`;
  const options = {
    message: `$property must be a list${max === undefined ? '' : ` of ${length}`}`,
  };
  return applyDecorators(
    IsArray(options),
    ArrayMinSize(min ?? 0, options),
    ArrayMaxSize(max ?? Infinity, options),
    IsObject({ each: true }),
    ValidateNested({ each: true }),
    Type(() => dto),
    ApiProperty({ type: [dto], minItems: min, maxItems: max }),
  );
}
