import { hash } from 'node:crypto';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { invalidField, Rejection } from '../common/rejection.js';
import { type Caller, requestOf } from '../http/caller.js';

export const GAME_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const ENTITY_TAG = /^(?:W\/)?"([!#-~]*)"$/;
const MAX_KEY_LENGTH = 255;

/** A request about one game. Its parts are checked when they are asked for. */
export class GameCall {
  constructor(
    private readonly id: string,
    readonly caller: Caller,
    private readonly headers: Record<string, unknown>,
  ) {}

  get gameId(): string {
    const id = this.id.toLowerCase();
    if (GAME_ID.test(id)) return id;
    throw new Rejection('not-found', 'There is no such game: a game’s id is a UUID.');
  }

  header(name: string): string | undefined {
    const value = this.headers[name.toLowerCase()];
    return typeof value === 'string' ? value : undefined;
  }

  /** The versions that `If-Match` allows, or null for any. */
  get allowedVersions(): string[] | null {
    const header = this.header('If-Match');
    if (header === undefined || header === '*') return null;
    const versions = versionsIn(header);
    if (versions) return versions;
    throw invalidField('If-Match', 'If-Match must be a version in double quotes, as in "12".');
  }

  /** Whether `If-None-Match` says that the client has this version. */
  hasVersion(version: number): boolean {
    const header = this.header('If-None-Match') ?? '';
    return header === '*' || (versionsIn(header)?.includes(String(version)) ?? false);
  }

  /** What identifies this request's `Idempotency-Key`, and what it was used for. */
  receiptFor(request: object): { key: string; fingerprint: string } | undefined {
    const key = this.header('Idempotency-Key');
    if (key === undefined) return undefined;
    if (key.length === 0 || key.length > MAX_KEY_LENGTH) {
      const message = `Idempotency-Key must have 1 to ${MAX_KEY_LENGTH} characters.`;
      throw invalidField('Idempotency-Key', message);
    }
    return {
      key: digest(`${String(this.caller.tokenHash)}:${key}`),
      fingerprint: digest(JSON.stringify(request)),
    };
  }
}

export const Call = createParamDecorator((_data: unknown, context: ExecutionContext): GameCall => {
  const { params, caller, headers } = requestOf(context);
  return new GameCall((params as { id: string }).id, caller, headers);
});

function versionsIn(header: string): string[] | null {
  const versions = header.split(',').map((tag) => ENTITY_TAG.exec(tag.trim())?.[1]);
  return versions.every((version) => version !== undefined) ? versions : null;
}

/** 132 bits are plenty within one game, and receipts are kept for as long as it is. */
function digest(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, 22);
}
