import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { bearer, isPassing, retryDelay } from '../api/client';
import type { Move } from '../api/games';
import type { Kind, Update } from '../api/types';

const ATTEMPT_MS = 10_000;

interface Intent<K extends Kind> {
  move: Move<K>;
  seat: number;
  token: string;
  retryKey: string;
  entropy: string;
}

export interface Moves<K extends Kind> {
  send: (move: Move<K>, seat: number, token: string) => void;
  sending: boolean;
  retrying: boolean;
  error: Error | null;
}

/**
 * Sends moves. A move that gets no answer may or may not have been played, so it is
 * sent again under the same key until the server says which.
 */
export function useMoves<K extends Kind>(
  id: string,
  onAnswer: (update: Update<K>) => void,
): Moves<K> {
  // The mutation's own flag is set a moment after the click, which is time enough for another.
  const [unanswered, setUnanswered] = useState(0);
  const sending = unanswered > 0;
  const { mutate, failureCount, error } = useMutation({
    mutationFn: ({ move, seat, token, retryKey, entropy }: Intent<K>) =>
      move({
        seat,
        entropy,
        options: {
          params: { path: { id }, header: { 'Idempotency-Key': retryKey } },
          headers: bearer(token),
          signal: AbortSignal.timeout(ATTEMPT_MS),
        },
      }),
    retry: (_failures, failure) => isPassing(failure),
    retryDelay: (failures, failure) =>
      retryDelay(failure, Math.min(250 * 2 ** failures, 4000) * (1 + Math.random())),
    onSuccess: onAnswer,
    onSettled: () => setUnanswered((count) => count - 1),
  });

  return {
    send: (move, seat, token) => {
      setUnanswered((count) => count + 1);
      mutate({ move, seat, token, retryKey: randomText(), entropy: randomText() });
    },
    sending,
    retrying: sending && failureCount > 0,
    error,
  };
}

function randomText(): string {
  return bytesToHex(randomBytes(16));
}
