import type { ServerResponse } from 'node:http';
import { Rejection } from '../../common/rejection.js';
import { eventMessage, KEEP_ALIVE_COMMENT, retryLater } from '../../http/event-stream.js';
import type { Log } from '../../logging/log.js';
import { isGoneOrBusy } from '../background-errors.js';
import type { GameKind } from '../game-kind.js';
import type { GameReader } from '../game-reader.js';
import type { ServedGame, Update } from '../present.js';

const MAX_EVENTS_PER_MESSAGE = 1000;

interface Follower {
  response: ServerResponse;
  /** The last `seq` that it has. */
  cursor: number;
  /** Whether it has had the first message, which goes out even with no events. */
  greeted: boolean;
  /** Whether its socket has been full since the last keep-alive. */
  stalled: boolean;
}

interface Message {
  id: number;
  bytes: Buffer;
}

/**
 * The streams of one game on this server. Each is only a cursor into the log, so nothing can be
 * missed, repeated or reordered, and nothing queues up behind a slow reader.
 */
export class GameFeed {
  /** The version last seen. */
  version = 0;
  private readonly followers = new Set<Follower>();
  private reading = false;
  private readAgain = false;

  constructor(
    private readonly kind: GameKind,
    private readonly gameId: string,
    private readonly reader: GameReader,
    private readonly log: Log,
    private readonly onEmpty: () => void,
  ) {}

  add(response: ServerResponse, cursor: number): void {
    const follower = { response, cursor, greeted: false, stalled: false };
    this.followers.add(follower);
    response.on('drain', () => {
      follower.stalled = false;
      if (follower.cursor < this.version) this.wake();
    });
    response.on('close', () => this.remove(follower));
    this.wake();
  }

  wake(): void {
    this.readAgain = true;
    if (!this.reading) void this.catchUp();
  }

  /** Hands a commit of this server to the followers that lack only it, which saves two reads. */
  offer(update: Update): void {
    const { game, events } = update;
    if (this.reading || events.length > MAX_EVENTS_PER_MESSAGE) {
      this.wake();
      return;
    }
    const from = game.version - events.length;
    const message = messageOf(from, update);
    let someLag = false;
    for (const follower of this.followers) {
      const { cursor, response } = follower;
      if (cursor === from && !response.writableNeedDrain) this.send(follower, message, game);
      else someLag = true;
    }
    this.version = game.version;
    if (someLag) this.wake();
  }

  keepAlive(): void {
    for (const follower of this.followers) {
      const { response } = follower;
      if (follower.stalled) response.destroy();
      else if (response.writableNeedDrain) follower.stalled = true;
      else response.write(KEEP_ALIVE_COMMENT);
    }
  }

  /** Ends every stream. Its reader will come back with its cursor. */
  close(reason: string): void {
    for (const follower of this.followers) this.end(follower, retryLater(1, reason));
  }

  private async catchUp(): Promise<void> {
    this.reading = true;
    try {
      while (this.readAgain && this.followers.size > 0) {
        this.readAgain = false;
        await this.deliver(await this.reader.game(this.kind, this.gameId));
      }
    } catch (error) {
      if (!isGoneOrBusy(error)) {
        this.log.error('A game’s streams failed', { gameId: this.gameId, error });
      }
      this.close(error instanceof Rejection ? error.code : 'unavailable');
    }
    this.reading = false;
  }

  private async deliver(game: ServedGame): Promise<void> {
    const { version } = game;
    this.version = version;
    // Followers are nearly always at one cursor, and share a read and a message.
    const messages = new Map<number, Message>();
    for (const follower of [...this.followers]) {
      const { cursor, greeted, response } = follower;
      const isDue = cursor < version || (cursor === version && !greeted);
      if (!isDue || response.writableNeedDrain) continue;
      let message = messages.get(cursor);
      if (!message) {
        const upTo = Math.min(version, cursor + MAX_EVENTS_PER_MESSAGE);
        const events = await this.reader.eventPage(this.gameId, cursor, upTo);
        message = messageOf(cursor, { game, events });
        messages.set(cursor, message);
      }
      if (!this.followers.has(follower)) continue;
      this.send(follower, message, game);
      if (message.id < version) this.readAgain = true;
    }
  }

  private send(follower: Follower, { id, bytes }: Message, game: ServedGame): void {
    follower.response.write(bytes);
    follower.cursor = id;
    follower.greeted = true;
    if (id === game.version && game.status === 'finished') this.end(follower, '');
  }

  private end(follower: Follower, lastWords: string): void {
    const { response } = follower;
    this.remove(follower);
    // A reader that has stopped reading must not keep the socket, or the server, open.
    response.setTimeout(5000, () => response.destroy());
    response.end(lastWords);
  }

  private remove(follower: Follower): void {
    if (this.followers.delete(follower) && this.followers.size === 0) this.onEmpty();
  }
}

/** As bytes, so that all who wait for it share one copy. */
function messageOf(after: number, update: Update): Message {
  const id = after + update.events.length;
  return { id, bytes: Buffer.from(eventMessage(id, update)) };
}
