import { api, bodyOf } from '../../api/client';
import type { Schemas } from '../../api/types';

/** A sample, or the world of a game. */
export interface ServerWorld {
  id: string;
  name: string;
  content: string;
}

/** The editor holds all text this way, and texts are compared with what it holds. */
export function withUnixLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function readWorld(id: string): Promise<Schemas['RpgWorld']> {
  return bodyOf(api.GET('/v1/rpg/worlds/{id}', { params: { path: { id } } }));
}

export async function readServerWorld(id: string): Promise<ServerWorld> {
  const options = { params: { path: { id } }, parseAs: 'text' } as const;
  const [{ name }, text] = await Promise.all([
    readWorld(id),
    bodyOf(api.GET('/v1/rpg/worlds/{id}/source', options)),
  ]);
  return { id, name: name ?? 'Unnamed world', content: withUnixLines(text) };
}
