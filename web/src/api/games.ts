// The routes that every kind of game has.
import { api, bearer, bodyOf, SERVER_URL } from './client';
import type { Game, GameOf, GameRef, Kind, Schemas, Update } from './types';

/** What one move sends. A retry sends the very same. */
export interface MoveRequest {
  seat: number;
  entropy: string;
  options: {
    params: { path: { id: string }; header: { 'Idempotency-Key': string } };
    headers: { Authorization: string };
    signal: AbortSignal;
  };
}

export type Move<K extends Kind> = (request: MoveRequest) => Promise<Update<K>>;

export function readGame({ kind, id }: GameRef): Promise<GameOf<Kind>> {
  return bodyOf<GameOf<Kind>>(api.GET(`/v1/${kind}/games/{id}`, { params: { path: { id } } }));
}

export async function listPublicGames(kind: Kind, status: Game['status']): Promise<Game[]> {
  return (await bodyOf(api.GET(`/v1/${kind}/games`, { params: { query: { status } } }))).items;
}

export async function readSeats({ kind, id }: GameRef, token: string): Promise<number[]> {
  const options = { params: { path: { id } }, headers: bearer(token) };
  return (await bodyOf(api.GET(`/v1/${kind}/games/{id}/me`, options))).seats;
}

export function joinGame(
  { kind, id }: GameRef<Exclude<Kind, 'rpg'>>,
  body: Schemas['JoinRequest'],
): Promise<{ token: string }> {
  const options = { params: { path: { id } }, body };
  return bodyOf<{ token: string }>(api.POST(`/v1/${kind}/games/{id}/join`, options));
}

export async function deleteGame({ kind, id }: GameRef, token: string): Promise<void> {
  const options = { params: { path: { id } }, headers: bearer(token) };
  await bodyOf(api.DELETE(`/v1/${kind}/games/{id}`, options));
}

export function resignation<K extends Kind>(kind: K): Move<K> {
  const path: `/v1/${Kind}/games/{id}/resign` = `/v1/${kind}/games/{id}/resign`;
  return ({ seat, options }) =>
    bodyOf<unknown>(api.POST(path, { ...options, body: { seat } })) as Promise<Update<K>>;
}

export function openStream({ kind, id }: GameRef, after: number): EventSource {
  return new EventSource(`${SERVER_URL}v1/${kind}/games/${id}/stream?after=${after}`);
}
