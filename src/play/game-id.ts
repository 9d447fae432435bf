import { Rejection } from '../common/rejection.js';

export const GAME_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** A game's id as it is stored, from the text that a client gave. */
export function parseGameId(text: string): string {
  const id = text.toLowerCase();
  if (GAME_ID.test(id)) return id;
  throw new Rejection('not-found', 'There is no such game: a game’s id is a UUID.');
}

export function noSuchGame(kind: string): Rejection {
  return new Rejection(
    'not-found',
    `There is no ${kind} game with this id. It may be of another kind, or deleted.`,
  );
}
