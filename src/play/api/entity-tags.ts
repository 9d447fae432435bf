import { invalidField } from '../../common/rejection.js';

const ENTITY_TAG = /^(?:W\/)?"([!#-~]*)"$/;
/** A proxy that compresses an answer adds the coding to its tag, as in `"2-zstd"` or `"2--gzip"`. */
const VERSION = /^[1-9]\d*(?:(?:--?|[;+])(?:gzip|deflate|br|zstd))*$/;

/** A game's `ETag` is its version. */
export function entityTag(version: number): string {
  return `"${version}"`;
}

/** The versions that an `If-Match` header allows, or undefined for any. */
export function parseIfMatch(header: string | undefined): number[] | undefined {
  if (header === undefined || header === '*') return undefined;
  const versions = versionsIn(header);
  if (versions) return versions;
  throw invalidField('If-Match', 'If-Match must be a version in double quotes, as in "12".');
}

/** Whether an `If-None-Match` header says that the client has this version. */
export function clientHasVersion(header: string | undefined, version: number): boolean {
  return header === '*' || (versionsIn(header ?? '')?.includes(version) ?? false);
}

/** Null if the header is malformed. A tag that is no version is well formed, and matches nothing. */
function versionsIn(header: string): number[] | null {
  const tags = header.split(',').map((tag) => ENTITY_TAG.exec(tag.trim())?.[1]);
  if (!tags.every((tag) => tag !== undefined)) return null;
  return tags.filter((tag) => VERSION.test(tag)).map((tag) => Number.parseInt(tag, 10));
}
