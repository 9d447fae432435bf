// What version 1.0.0 of this client kept in storage, before there was a library.
import type { Library } from './library';

const carried = new Set<string>();

/** The value under an old key, or null once it has been carried over. */
export function leftBehind(name: string): unknown {
  try {
    return carried.has(name) ? null : JSON.parse(localStorage.getItem(`parlour.${name}`) ?? 'null');
  } catch {
    return null;
  }
}

/** The old keys stay for another try if the library could not save what they held. */
export function markCarried<Content>(library: Library<Content>, ...names: string[]): void {
  for (const name of names) {
    carried.add(name);
    if (library.get().unsaved.length === 0) localStorage.removeItem(`parlour.${name}`);
  }
}
