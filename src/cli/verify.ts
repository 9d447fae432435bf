import { StartError } from '../config/start-error.js';
import { differences, type PublishedEvent } from '../dice/verify-game.js';
import { quote } from '../engine/names.js';

interface PublishedGame {
  version: number;
  status: string;
  dice: { commitment: string | null; seed: string | null } | null;
}

const FETCH_TIMEOUT_MS = 15_000;
/** An API path, or the web client's link to a game. */
const GAME_IN_URL = /^(https?:\/\/.+?)\/(?:v1|#)\/(\w+)\/(?:games\/)?([0-9a-f-]{36})/i;

/** Checks a finished game's dice from public data alone. `commitment` is one noted during play. */
export async function verify(link: string, commitment?: string): Promise<void> {
  const [, server, kind, id] = GAME_IN_URL.exec(link) ?? [];
  if (!server || !kind || !id) {
    throw new StartError('Give a game’s URL, as in http://127.0.0.1:3000/v1/pig/games/<id>.');
  }
  const url = `${server}/v1/${kind}/games/${id}`;
  const { version, status, dice } = await fetchJson<PublishedGame>(url);
  if (!dice?.commitment) throw new StartError('This game has no dice that come from a seed.');
  if (status !== 'finished') throw new StartError('The seed is shown once the game has finished.');

  const events = await fetchLog(url, version);
  const promised = {
    commitment: commitment?.toLowerCase() ?? dice.commitment,
    seed: dice.seed ?? '',
  };
  const found = differences(promised, version, events);
  const rollCount = events.filter(({ roll }) => roll).length;
  const passed = `The seed matches the commitment, and all ${rollCount} rolls follow from it.`;
  process.stdout.write(`${found.length > 0 ? found.join('\n') : passed}\n`);
  if (found.length > 0) process.exitCode = 1;
}

async function fetchLog(url: string, version: number): Promise<PublishedEvent[]> {
  const events: PublishedEvent[] = [];
  while (events.length <= version) {
    const page = await fetchJson<{ items: PublishedEvent[]; hasMore: boolean }>(
      `${url}/events?after=${events.length}&limit=200`,
    );
    events.push(...page.items);
    if (!page.hasMore || page.items.length === 0) break;
  }
  return events;
}

async function fetchJson<Body>(url: string): Promise<Body> {
  let cause: string;
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
    const body = (await response.json()) as Body & { detail?: unknown };
    if (response.ok) return body;
    cause = `${response.status} ${quote(String(body.detail), 200)}`;
  } catch (error) {
    const { message, cause: inner } = error as Error;
    cause = quote(inner instanceof Error ? inner.message : message, 200);
  }
  throw new StartError(`Could not read ${url}: ${cause}`);
}
