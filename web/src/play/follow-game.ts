import { isPassing } from '../api/client';
import { openStream, readGame } from '../api/games';
import type { GameRef, Kind, Update } from '../api/types';

const REOPEN_MS = 2000;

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

  function open(): void {
    close();
    if (following.signal.aborted) return;
    const opened = (stream = openStream(game, follower.cursor()));
    opened.onmessage = ({ data }: MessageEvent<string>) => {
      const update = JSON.parse(data) as Update<K>;
      follower.onUpdate(update);
      follower.onConnection(true);
      if (update.game.status === 'finished' && follower.cursor() >= update.game.version) stop();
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
      await readGame(game);
    } catch (error) {
      if (!isPassing(error)) {
        stop();
        follower.onGone(error as Error);
        return;
      }
    }
    reopening = setTimeout(open, REOPEN_MS * (0.5 + Math.random()));
  }

  // Over HTTP/1.1 a browser has six connections to a server, so a hidden tab gives its own back.
  document.addEventListener('visibilitychange', () => (document.hidden ? close() : open()), {
    signal: following.signal,
  });
  open();
  return stop;
}
