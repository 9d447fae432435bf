import { mayRecover, retryDelay } from '../api/client';
import { openStream, readGame } from '../api/games';
import type { Game, GameRef, Kind, Update } from '../api/types';

const REOPEN_MS = 2000;
/** A connection can die without a sign, and EventSource hides the keep-alives that would tell. */
const LONGEST_SILENCE_MS = 45_000;

export interface Follower<K extends Kind> {
  /** The `seq` of the last event held. */
  cursor: () => number;
  onUpdate: (update: Update<K>) => void;
  onConnection: (connected: boolean) => void;
  /** The game cannot be read, and retrying will not help. */
  onGone: (error: Error) => void;
}

/** Streams a game until it has finished, or until the returned function is called. */
export function followGame<K extends Kind>(game: GameRef<K>, follower: Follower<K>): () => void {
  const following = new AbortController();
  let stream: EventSource | undefined;
  let reopening: number | undefined;

  function close(): void {
    stream?.close();
    clearTimeout(reopening);
  }

  function stop(): void {
    following.abort();
    close();
  }

  function isAllSeen({ status, version }: Game): boolean {
    return status === 'finished' && follower.cursor() >= version;
  }

  function reopenIn(ms: number): void {
    clearTimeout(reopening);
    reopening = setTimeout(openIfShown, ms);
  }

  /** Over HTTP/1.1 a browser has six connections to a server, so a hidden tab gives up its own. */
  function openIfShown(): void {
    if (document.hidden) close();
    else open();
  }

  function open(): void {
    close();
    if (following.signal.aborted) return;
    const opened = (stream = openStream(game, follower.cursor()));
    reopenIn(LONGEST_SILENCE_MS);
    opened.onmessage = ({ data }: MessageEvent<string>) => {
      const update = JSON.parse(data) as Update<K>;
      follower.onUpdate(update);
      follower.onConnection(true);
      if (isAllSeen(update.game)) stop();
      else reopenIn(LONGEST_SILENCE_MS);
    };
    opened.onerror = () => {
      follower.onConnection(false);
      // EventSource reconnects by itself after a broken connection, but not after an error status.
      if (opened.readyState === EventSource.CLOSED) void diagnose();
    };
  }

  /** EventSource hides the status and the body, so an ordinary request finds out what is wrong. */
  async function diagnose(): Promise<void> {
    try {
      if (isAllSeen(await readGame(game))) stop();
      else reopenIn(REOPEN_MS * (0.5 + Math.random()));
    } catch (error) {
      if (mayRecover(error)) reopenIn(retryDelay(error, REOPEN_MS * (1 + Math.random())));
      else {
        stop();
        follower.onGone(error as Error);
      }
    }
  }

  document.addEventListener('visibilitychange', openIfShown, { signal: following.signal });
  addEventListener('online', openIfShown, { signal: following.signal });
  open();
  return stop;
}
