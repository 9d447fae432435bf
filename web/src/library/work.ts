/** A world, a rule set or a board that someone made. */
export interface Work<Content> {
  id: string;
  name: string;
  content: Content;
  /** The server's copy of this very content, if one was made. */
  serverId?: string;
  /** Counts its writes to storage, so that a tab can tell when it has missed one. */
  revision: number;
  createdAt: number;
}

/** What a library needs to know about the kind of work that it holds. */
export interface WorkKind<Content> {
  /** Part of each key in storage, so it must never change. */
  key: string;
  plural: string;
  /** The name of a work that comes without one. */
  untitled: string;
  extension: 'xml' | 'json';
  toFileText: (content: Content, name: string) => string;
}

export const LONGEST_NAME = 100;

/** A name as the server would spell it. */
export function tidyName(typed: string): string {
  return typed.replace(/\s+/g, ' ').trim().normalize();
}

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
