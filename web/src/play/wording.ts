import type { Game, GameEvent } from '../api/types';
import { listOf } from '../lib/format';

export function nameOf(game: Game, seat: number): string {
  return game.players[seat]?.name ?? 'Open seat';
}

export function namesOf(game: Game, seats: number[]): string {
  return listOf(seats.map((seat) => nameOf(game, seat)));
}

export function outcomeOf(game: Game): string {
  if (game.winnerSeat !== null) return `${nameOf(game, game.winnerSeat)} wins`;
  return game.endReason === 'lost' ? `${nameOf(game, 0)} loses` : 'The game was abandoned';
}

/** A line for the events that every game has. Others, even ones added later, get none. */
export function describeCommon(event: GameEvent, game: Game): string | null {
  switch (event.type) {
    case 'player-joined':
      return `${event.name} joined.`;
    case 'game-started':
      return 'The game began.';
    case 'player-left':
      return `${nameOf(game, event.seat)} ${event.reason === 'timed-out' ? 'ran out of time' : 'resigned'}.`;
    case 'clock-restarted':
      return 'The server was away, so the clock started again.';
    case 'game-finished':
      return `${outcomeOf(game)}.`;
    default:
      return null;
  }
}
