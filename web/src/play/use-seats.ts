import { useQueries } from '@tanstack/react-query';
import { isPassing } from '../api/client';
import { readSeats } from '../api/games';
import type { GameRef } from '../api/types';
import { useSavedGame } from './saved-games';

export interface Seats {
  /** The token for each seat that this browser may play. A watcher has none. */
  tokens: Map<number, string>;
  /** A saved token that the server does not take, as from a link that was cut short. */
  refused?: { token: string; error: Error };
  loading: boolean;
}

export function useSeats(game: GameRef): Seats {
  const saved = useSavedGame(game.id)?.tokens ?? [];
  const answers = useQueries({
    queries: saved.map((token) => ({
      queryKey: ['seats', game.id, token],
      queryFn: () => readSeats(game, token),
      retry: (_failures: number, error: Error) => isPassing(error),
    })),
  });

  const seats: Seats = { tokens: new Map(), loading: answers.some(({ isPending }) => isPending) };
  saved.forEach((token, index) => {
    const { data = [], error } = answers[index] ?? {};
    for (const seat of data) seats.tokens.set(seat, token);
    if (error) seats.refused = { token, error };
  });
  return seats;
}
