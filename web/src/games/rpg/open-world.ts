// What the editor holds: a world of one's own, or else one of the server's, or else nothing yet.
import { skipToken, useQuery } from '@tanstack/react-query';
import { queries } from '../../api/queries';
import { Stored, useStored } from '../../lib/stored';
import { useLibrary } from '../../library/library';
import type { Work } from '../../library/work';
import { ownWorlds } from './own-worlds';
import { readServerWorld, type ServerWorld } from './server-worlds';

export interface OpenWorld {
  own?: Work<string>;
  /** It joins the library, as a copy, at its first change. */
  borrowed?: ServerWorld;
  /** Undefined until a borrowed world has loaded. */
  text: string | undefined;
  error: Error | null;
}

const borrowedId = new Stored<string | null>('borrowed-world', null, 'tab');

export function useOpenWorld(): OpenWorld {
  const { open: own } = useLibrary(ownWorlds);
  const id = useStored(borrowedId);
  const { data: borrowed, error } = useQuery({
    queryKey: ['server-world', id],
    queryFn: id && !own ? () => readServerWorld(id) : skipToken,
  });
  if (own) return { own, text: own.content, error: null };
  return { borrowed, text: id ? borrowed?.content : '', error };
}

/** Null opens an empty editor. */
export function borrowWorld(id: string | null): void {
  borrowedId.set(id);
  ownWorlds.open(null);
}

/** Prefers the work that the game was made from, if that has not changed since. */
export function openWorldOfGame(id: string): void {
  const own = ownWorlds.get().works.find(({ serverId }) => serverId === id);
  if (own) ownWorlds.open(own.id);
  else borrowWorld(id);
}

export function editWorld({ own, borrowed }: OpenWorld, text: string): void {
  if (own) ownWorlds.edit(own.id, text);
  else if (borrowed) ownWorlds.open(ownWorlds.add(`${borrowed.name} (copy)`, text).id);
  else replaceWorld(text);
}

/**
 * Text that takes the place of all the old text is another world, and the old one stays as it was.
 * It may be a known world, as when an undo brings one back.
 */
export function replaceWorld(text: string): void {
  const own = ownWorlds.get().works.find(({ content }) => content === text);
  const [, borrowed] =
    queries
      .getQueriesData<ServerWorld>({ queryKey: ['server-world'] })
      .find(([, world]) => world?.content === text) ?? [];
  if (text === '') borrowWorld(null);
  else if (own) ownWorlds.open(own.id);
  else if (borrowed) borrowWorld(borrowed.id);
  else ownWorlds.open(ownWorlds.add('', text).id);
}
