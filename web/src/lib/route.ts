import { useSyncExternalStore } from 'react';

/** `#/pig/42?token=x` has the path `/pig/42`. Browsers send no part of a fragment to a server. */
export interface Route {
  path: string;
  query: URLSearchParams;
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [path = '', query] = hash.slice(1).split('?');
  return { path: path.replace(/\/$/, '') || '/', query: new URLSearchParams(query) };
}

export function goTo(hash: string): void {
  location.hash = hash;
}

/** Like `goTo`, but Back skips the address that it replaces. */
export function redirectTo(hash: string): void {
  location.replace(hash);
}
