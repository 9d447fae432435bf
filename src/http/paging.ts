import type { Type } from '@nestjs/common';
import { invalidField } from '../common/rejection.js';
import { Field, OptionalField, Schema } from './contract/fields.js';
import { integer, list, nullable, object, text } from './contract/shapes.js';

export class LimitQuery {
  @OptionalField(integer(1, 200), 'The most items to return.', { default: 50 })
  limit = 50;
}

export class PageQuery extends LimitQuery {
  @OptionalField(text, 'The `nextCursor` of the page before.')
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** A place in a list sorted by a whole number, then by a unique text. */
export type Position = [number, string];

/** The largest time that both JavaScript and Postgres write with a four-digit year. */
const MAX_POSITION = Date.UTC(9999, 0);

export function pageSchema(name: string, item: Type<object>): Type<Page<object>> {
  @Schema(name, 'One page of a list.')
  class PageDto implements Page<object> {
    @Field(list(object(item)), 'The items, in the list’s order.')
    items!: object[];

    @Field(nullable(text), 'Pass it as `cursor` for the next page. Null on the last page.')
    nextCursor!: string | null;
  }
  return PageDto;
}

/** Makes a page of rows that were fetched with a limit one higher than the query's. */
export function toPage<Row, Item>(
  rows: Row[],
  { limit }: PageQuery,
  positionOf: (row: Row) => Position,
  itemOf: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(itemOf),
    nextCursor: last ? Buffer.from(positionOf(last).join(':')).toString('base64url') : null,
  };
}

/** Where the page starts, or null for the first. `key` is what the text part must look like. */
export function readCursor({ cursor }: PageQuery, key = /^\P{Cc}+$/u): Position | null {
  if (cursor === undefined) return null;
  const decoded = Buffer.from(cursor, 'base64url').toString();
  const [, number, rest = ''] = /^(\d+):(.+)$/.exec(decoded) ?? [];
  if (Number(number) <= MAX_POSITION && key.test(rest)) return [Number(number), rest];
  throw invalidField('cursor', 'cursor must be the nextCursor of an earlier page of this list.');
}
