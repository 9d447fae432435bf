import { hash } from 'node:crypto';
import { invalidField, Rejection } from '../../common/rejection.js';
import type { Receipt } from '../store/receipt.entity.js';
import type { MoveRequest } from './game-request.js';

export const MAX_KEY_LENGTH = 255;

/** The receipt that this request leaves when it commits, if it has a retry key. */
export function receiptFor({ principal, key }: MoveRequest, act: object): Receipt | undefined {
  if (key === undefined) return undefined;
  if (key.length === 0 || key.length > MAX_KEY_LENGTH) {
    const message = `Idempotency-Key must have 1 to ${MAX_KEY_LENGTH} characters.`;
    throw invalidField('Idempotency-Key', message);
  }
  return {
    key: digest(`${String(principal.tokenHash)}:${key}`),
    fingerprint: digest(JSON.stringify(act)),
  };
}

export function requireSameRequest(earlier: Receipt, now: Receipt): void {
  if (earlier.fingerprint === now.fingerprint) return;
  throw new Rejection(
    'idempotency-key-reused',
    'This Idempotency-Key was used for another route or body. Use a new key for each move.',
  );
}

/** Shortened to 132 bits to save space, since a key only has to be unique within its game. */
function digest(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, 22);
}
