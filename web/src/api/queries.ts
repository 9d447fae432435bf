import { QueryClient } from '@tanstack/react-query';
import { mayRecover, retryDelay } from './client';

const RECOVERY_MS = 2000;

type Interval = (query: { state: { error: Error | null } }) => number | false;

/** For `refetchInterval`: asks again until the server is back, and then every `ms`, if given. */
export function refreshEvery(ms: number | false): Interval {
  return ({ state: { error } }) => {
    if (!error) return ms;
    return mayRecover(error) && retryDelay(error, ms || RECOVERY_MS);
  };
}

// The server may be on this machine or this network, so requests go out even when "offline".
export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      // Definitions and seats never change. A query for something that does says so.
      staleTime: Infinity,
      // A retry would hide the failure from the screen. An interval shows it, and still recovers.
      retry: false,
      refetchInterval: refreshEvery(false),
    },
    mutations: { networkMode: 'always' },
  },
});
