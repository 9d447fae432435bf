import { Rejection } from '../common/rejection.js';

const MAX_WAITING = 256;
const MAX_WAIT_MS = 5000;

interface Queue {
  length: number;
  last: Promise<unknown>;
}

/** Runs the work for one game a task at a time, so that this server never races itself. */
export class GameQueues {
  private readonly queues = new Map<string, Queue>();

  async run<Result>(gameId: string, task: () => Promise<Result>): Promise<Result> {
    const queue = this.queues.get(gameId) ?? { length: 0, last: Promise.resolve() };
    if (queue.length >= MAX_WAITING) throw tooBusy();
    const giveUpAt = Date.now() + MAX_WAIT_MS;
    const inTurn = (): Promise<Result> =>
      Date.now() > giveUpAt ? Promise.reject(tooBusy()) : task();
    const result = queue.last.then(inTurn, inTurn);
    queue.last = result;
    queue.length += 1;
    this.queues.set(gameId, queue);
    try {
      return await result;
    } finally {
      queue.length -= 1;
      if (queue.length === 0) this.queues.delete(gameId);
    }
  }
}

export function tooBusy(): Rejection {
  return new Rejection(
    'unavailable',
    'Too many requests are changing this game at once. Retry with the same Idempotency-Key.',
  );
}
