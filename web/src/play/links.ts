import { SERVER_URL } from '../api/client';
import type { GameRef } from '../api/types';
import { KINDS } from './kinds';

export function gameHash({ kind, id }: GameRef): string {
  return `#/${kind}/${id}`;
}

/** Lets anyone watch, or take an open seat. */
export function gameLink(game: GameRef): string {
  return SERVER_URL + gameHash(game);
}

/** Lets its holder play the tokens' seats. */
export function resumeLink(game: GameRef, tokens: string[]): string {
  const query = new URLSearchParams(tokens.map((token) => ['token', token]));
  return `${gameLink(game)}?${query.toString()}`;
}

export function gameAt(path: string): GameRef | undefined {
  const [, name, id] = /^\/(\w+)\/([\w-]+)$/.exec(path) ?? [];
  const kind = KINDS.find((known) => known === name);
  return kind && id ? { kind, id: id.toLowerCase() } : undefined;
}
