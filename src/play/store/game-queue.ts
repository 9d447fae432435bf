import { Injectable } from '@nestjs/common';
import { Rejection } from '../../common/rejection.js';
import { Metrics } from '../../metrics/metrics.js';
import { WriteConflict } from './write-conflict.js';

const MAX_WAITING = 256;
const MAX_WAIT_MS = 5000;
const MAX_RETRIES = 10;

interface Queue {
  length: number;
  last: Promise<unknown>;
}

/**
 * Runs the changes to one game one at a time, so that this server never races itself. A change
 * that loses a race with another server throws `WriteConflict`, and is run again.
 */
@Injectable()
export class GameQueue {
  private readonly queues = new Map<string, Queue>();

  constructor(private readonly metrics: Metrics) {}

  async run<Result>(gameId: string, change: () => Promise<Result>): Promise<Result> {
    const queue = this.queues.get(gameId) ?? { length: 0, last: Promise.resolve() };
    if (queue.length >= MAX_WAITING) throw tooBusy();
    const giveUpAt = Date.now() + MAX_WAIT_MS;
    const inTurn = (): Promise<Result> =>
      Date.now() > giveUpAt ? Promise.reject(tooBusy()) : this.retryOnConflict(change);
    const result = queue.length === 0 ? inTurn() : queue.last.then(inTurn, inTurn);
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

  private async retryOnConflict<Result>(change: () => Promise<Result>): Promise<Result> {
    for (let retries = 0; retries <= MAX_RETRIES; retries += 1) {
      try {
        return await change();
      } catch (error) {
        if (!(error instanceof WriteConflict)) throw error;
        this.metrics.conflicts.inc();
      }
    }
    throw tooBusy();
  }
}

function tooBusy(): Rejection {
  return new Rejection(
    'unavailable',
    'Too many requests are changing this game at once. Retry with the same Idempotency-Key.',
  );
}
