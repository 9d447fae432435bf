import type { Principal } from '../auth/principal.js';
import { invalidField, Rejection } from '../common/rejection.js';
import type { Player } from '../engine/seats.js';
import type { StoredGame } from './store/stored-game.js';

/** The seats that a principal may act for. */
export function seatsOf(game: StoredGame, { tokenHash, isAdmin }: Principal): number[] {
  if (isAdmin) return peopleAmong(game.match.players);
  if (tokenHash === null) {
    throw new Rejection(
      'unauthorized',
      'Send this game’s token as "Authorization: Bearer <token>".',
    );
  }
  if (tokenHash === game.setup.hostTokenHash) return game.setup.hostSeats;
  const seat = game.seatTokenHashes.indexOf(tokenHash);
  if (seat >= 0) return [seat];
  throw new Rejection(
    'unauthorized',
    'This token is not one of this game’s. Check it, and the game’s id.',
  );
}

/**
 * The seat that a request acts for. A token for several seats may leave it out only when
 * `followsTurn` is true, because elsewhere a double click would act for the opponent.
 */
export function actingSeat(
  game: StoredGame,
  principal: Principal,
  asked: number | undefined,
  followsTurn: boolean,
): number {
  const seats = seatsOf(game, principal);
  const { players } = game.match;
  if (asked !== undefined) {
    if (seats.includes(asked)) return asked;
    if (asked >= players.length) {
      throw invalidField('seat', `seat must be from 0 to ${players.length - 1} in this game.`);
    }
    throw new Rejection('forbidden', `This token may not act for seat ${asked}. Use that seat’s.`);
  }
  const [first] = seats;
  if (first === undefined) {
    throw new Rejection('forbidden', 'This token has no seat in the game. Join it to get one.');
  }
  if (seats.length === 1) return first;
  if (!followsTurn) {
    const message = `seat is required, since this token may act for seats ${seats.join(', ')}.`;
    throw invalidField('seat', message, 'missing-field');
  }
  const awaited = seats.find((seat) => game.waitingOn.includes(seat));
  return awaited ?? seats.find((seat) => players[seat]?.active) ?? first;
}

export function requireRightToDelete(game: StoredGame, principal: Principal): void {
  if (principal.isAdmin) return;
  const seats = seatsOf(game, principal);
  if (principal.tokenHash !== game.setup.hostTokenHash) {
    throw new Rejection('forbidden', 'Only the host token may delete a game. Resign instead.');
  }
  if (game.match.status !== 'finished' && peopleAmong(game.match.players).length > seats.length) {
    throw new Rejection('forbidden', 'Someone has joined, so the game must finish to be deleted.');
  }
}

/** The seats of people, as opposed to bots and open seats. */
export function peopleAmong(players: readonly Player[]): number[] {
  return players.flatMap(({ seat, name, bot }) => (name !== null && !bot ? seat : []));
}
