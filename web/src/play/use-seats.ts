import { useQueries } from '@tanstack/react-query';
import { mayRecover, retryDelay } from '../api/client';
import { readSeats } from '../api/games';
import type { GameRef } from '../api/types';
import { useSavedGame } from './saved-games';

const RETRY_MS = 2000;

export interface Seats {
  /** The token for each seat that this browser may play. A watcher has none. */
  tokens: Map<number, string>;
  /** The token of a host who left every seat open. No other token is without a seat. */
  seatlessHost?: string;
  /** A saved token that the server does not take, as from a link that was cut short. */
  refused?: { token: string; error: Error };
  loading: boolean;
  /** Why they are still loading, if an attempt has failed. */
  delay: Error | null;
}

export function useSeats(game: GameRef): Seats {
  const saved = useSavedGame(game.id)?.tokens ?? [];
  const answers = useQueries({
    queries: saved.map((token) => ({
      queryKey: ['seats', game.id, token],
      queryFn: () => readSeats(game, token),
      retry: (_failures: number, error: Error) => mayRecover(error),
      retryDelay: (_failures: number, error: Error) => retryDelay(error, RETRY_MS),
    })),
  });

  const seats: Seats = {
    tokens: new Map(),
    loading: answers.some(({ isPending }) => isPending),
    delay: answers.find(({ isPending }) => isPending)?.failureReason ?? null,
  };
  saved.forEach((token, index) => {
    const { data, error } = answers[index] ?? {};
    for (const seat of data ?? []) seats.tokens.set(seat, token);
    if (data?.length === 0) seats.seatlessHost = token;
    if (error) seats.refused = { token, error };
  });
  return seats;
}
