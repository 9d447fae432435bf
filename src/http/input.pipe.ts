import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { validateSync } from 'class-validator';
import type { IssueCode } from '../common/issue-codes.js';
import { quote } from '../common/names.js';
import { fieldIssue, type Issue, MAX_ISSUES, Rejection } from '../common/rejection.js';
import { inputFieldsOf } from './contract/fields.js';
import type { Shape } from './contract/shapes.js';

/**
 * Checks each body and query against its class. It goes only as deep as the class does, and enters
 * a list only once its length has passed, so no input can make the check long or overflow the stack.
 */
export class InputPipe implements PipeTransform {
  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    const isInput = (type === 'body' || type === 'query') && metatype !== undefined;
    // A file comes as bytes, and has a reader of its own.
    if (!isInput || Buffer.isBuffer(value)) return value;
    const reader = new InputReader(type);
    const input = reader.readRoot(metatype as Type<object>, value === undefined ? {} : value);
    const [first, ...rest] = reader.issues;
    if (!first) return input;
    const more = rest.length > 0 ? ` See "errors" for ${rest.length} more.` : '';
    const cause = value === undefined ? 'The body is empty, but ' : '';
    throw new Rejection('invalid-request', cause + first.message + more, reader.issues);
  }
}

class InputReader {
  readonly issues: Issue[] = [];

  constructor(private readonly source: 'body' | 'query') {}

  readRoot(dto: Type<object>, value: unknown): unknown {
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) {
      return this.readObject(dto, value, '');
    }
    this.report('invalid-value', null, 'The body must be a JSON object.');
    return value;
  }

  private readObject(dto: Type<object>, given: object, prefix: string): object {
    const fields = inputFieldsOf(dto);
    const values = given as Record<string, unknown>;
    for (const key of Object.keys(values)) {
      if (fields.has(key)) continue;
      const known = [...fields.keys()].join(', ');
      const message = `${quote(prefix + key)} is not a known field. The fields are: ${known}.`;
      this.report('unknown-field', prefix + key.slice(0, 100), message);
    }
    const result = new dto() as Record<string, unknown>;
    for (const [key, { shape, required }] of fields) {
      const value = values[key] ?? null;
      if (value !== null) result[key] = this.readValue(shape, value, prefix + key);
      else if (required) this.report('missing-field', prefix + key, `${prefix + key} is required.`);
    }
    return result;
  }

  private readValue(shape: Shape, given: unknown, field: string): unknown {
    if (this.issues.length >= MAX_ISSUES) return given;
    const isNumeral = this.source === 'query' && shape.schema.type === 'integer';
    const typed = isNumeral && typeof given === 'string' && /^-?\d+$/.test(given) ? +given : given;
    const value = shape.tidy ? shape.tidy(typed) : typed;
    const fault = faultOf(shape, value);
    const { dto, items } = shape;
    if (fault) this.report('invalid-value', field, `${field} ${fault}.`);
    else if (dto) return this.readObject(dto, value as object, `${field}.`);
    else if (items) return this.readItems(items, value as unknown[], field);
    return value;
  }

  /** A script has thousands of faces, but few different ones, and a check is slow. */
  private readItems(shape: Shape, items: unknown[], field: string): unknown[] {
    const passed = new Map<unknown, unknown>();
    return items.map((item, at) => {
      if (passed.has(item)) return passed.get(item);
      const value = this.readValue(shape, item, `${field}[${at}]`);
      if (this.issues.length === 0) passed.set(item, value);
      return value;
    });
  }

  private report(code: IssueCode, field: string | null, message: string): void {
    if (this.issues.length < MAX_ISSUES) this.issues.push(fieldIssue(code, field, message));
  }
}

type Holder = new (value: unknown) => object;
const holders = new WeakMap<Shape, Holder>();

/** class-validator checks the properties of classes, so each shape gets a class of one property. */
function holderOf(shape: Shape): Holder {
  let holder = holders.get(shape);
  if (!holder) {
    holder = class {
      constructor(readonly value: unknown) {}
    };
    for (const check of shape.checks ?? []) check(holder.prototype as object, 'value');
    holders.set(shape, holder);
  }
  return holder;
}

function faultOf(shape: Shape, value: unknown): string | undefined {
  const [error] = validateSync(new (holderOf(shape))(value), { stopAtFirstError: true });
  return error && Object.values(error.constraints ?? {})[0];
}
