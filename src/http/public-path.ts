import type { FastifyRequest } from 'fastify';

export const PREFIX_HEADER = 'x-forwarded-prefix';

/** Plain segments only, so that a prefix cannot lead to another host. */
const PREFIX = /^(\/(?!\.\.?(\/|$))[\w.~%@+=-]+)+$/;

/**
 * The path under which a proxy serves Parlour, as in `/games`, or the empty string. Anyone may send
 * the header, since it changes only the addresses in the sender's own answer.
 */
export function publicPrefix({ headers }: Pick<FastifyRequest, 'headers'>): string {
  // Each proxy in a chain adds the part that it removed.
  const parts = String(headers[PREFIX_HEADER] ?? '').split(',');
  const prefix = parts.map((part) => part.trim().replace(/\/$/, '')).join('');
  return PREFIX.test(prefix) ? prefix : '';
}
