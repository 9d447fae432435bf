// Receiving a thread's message holds up the event loop for as long as the whole of it takes to
// clone. A large result therefore travels as small pieces, which are put together in steps.
import { deserialize, serialize } from 'node:v8';
import { isLarge } from '../common/large-json.js';
import { batchesOf, type Steps } from '../common/steps.js';

export type Pieces =
  | { whole: unknown }
  | { bytes: Uint8Array }
  | { batches: Pieces[] }
  | { items: Pieces[] }
  | { fields: [string, Pieces][] };

/** A large value must be plain data. Two references to one object may become two objects. */
export function toPieces(value: unknown): Pieces {
  if (typeof value !== 'object' || value === null || !isLarge(value)) return { whole: value };
  if (!Array.isArray(value)) {
    return { fields: Object.entries(value).map(([key, part]) => [key, toPieces(part)]) };
  }
  const batches = Array.from(batchesOf<unknown>(value), (batch) =>
    isLarge(batch) ? { items: batch.map(serialized) } : { bytes: serialize(batch) },
  );
  return { batches };
}

function serialized(value: unknown): Pieces {
  return isLarge(value) ? toPieces(value) : { bytes: serialize(value) };
}

export function* fromPieces(pieces: Pieces): Steps<unknown> {
  if ('whole' in pieces) return pieces.whole;
  if ('bytes' in pieces) {
    yield;
    return deserialize(pieces.bytes) as unknown;
  }
  if ('fields' in pieces) {
    const entries: [string, unknown][] = [];
    for (const [key, part] of pieces.fields) entries.push([key, yield* fromPieces(part)]);
    return Object.fromEntries(entries);
  }
  const items: unknown[] = [];
  if ('items' in pieces) for (const item of pieces.items) items.push(yield* fromPieces(item));
  else for (const batch of pieces.batches) items.push(...((yield* fromPieces(batch)) as unknown[]));
  return items;
}
