import { hash, randomBytes } from 'node:crypto';

/** 192 random bits. */
export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

/** Tokens are stored and compared only as hashes, so a comparison's timing gives nothing away. */
export function hashToken(token: string): string {
  return hash('sha256', token, 'base64url');
}

/** The token in an `Authorization` header. */
export function bearerToken(header = ''): string | undefined {
  return /^Bearer +(\S+)$/i.exec(header)?.[1];
}
