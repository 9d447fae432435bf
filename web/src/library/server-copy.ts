import { hasStatus } from '../api/client';
import type { Library } from './library';
import type { Work } from './work';

interface Copy {
  id: string;
  name: string | null;
}

/** For a read that may find nothing, as when an admin has deleted it. */
export function unlessMissing(error: unknown): undefined {
  if (hasStatus(error, 404)) return undefined;
  throw error;
}

/** A game needs its work on the server. This sends it, unless the server still has it as it is. */
export async function serverCopy<Content, Found extends Copy>(
  library: Library<Content>,
  work: Work<Content>,
  server: { read: (id: string) => Promise<Found>; create: () => Promise<Found> },
): Promise<Found> {
  const known = work.serverId ? await server.read(work.serverId).catch(unlessMissing) : undefined;
  if (known?.name === work.name) return known;
  const created = await server.create();
  library.link(work, created.id);
  return created;
}
