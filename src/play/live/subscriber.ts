import type { RejectionCode } from '../../common/rejection.js';

/** Subscribers at the same cursor get the same object, so a transport can frame it once. */
export interface FeedMessage {
  /** The last `seq` that the message delivers. */
  lastSeq: number;
  /** An `Update` as JSON. */
  json: Buffer;
}

/** One connection that follows a game, over any transport. */
export interface Subscriber {
  /** True while its socket is full. It gets nothing until it calls `resume`. */
  readonly isBackedUp: boolean;
  send(message: FeedMessage): void;
  /** `reason` is absent when the game has finished and every event has been sent. */
  end(reason?: RejectionCode): void;
}

export interface Subscription {
  resume(): void;
  cancel(): void;
}
