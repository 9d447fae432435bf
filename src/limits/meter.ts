import { promiseHooks } from 'node:v8';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Budget } from './budget.js';
import { RateLimits } from './rate-limits.js';

/** About what Postgres adds to a row, with its index entry. */
const ROW_BYTES = 100;

type Marked = Record<symbol, Budget | undefined>;

/**
 * Knows whose work the thread is doing, and charges them for the time. A promise belongs to whoever
 * made it, so this follows a request through every `await` of any route. Timers and sockets belong
 * to nobody, which keeps shared work, such as the group commit, off any one client's budget.
 */
@Injectable()
export class Meter implements OnModuleInit, OnApplicationShutdown {
  /** Undefined for work that no budget limits. */
  payer: Budget | undefined;
  private since = 0;
  private stop?: () => void;

  constructor(private readonly limits: RateLimits) {}

  onModuleInit(): void {
    if (!this.limits.enabled) return;
    const owner = Symbol('payer');
    this.stop = promiseHooks.createHook({
      init: (promise) => {
        if (this.payer) (promise as unknown as Marked)[owner] = this.payer;
      },
      before: (promise) => this.switchTo((promise as unknown as Marked)[owner]),
      after: () => this.switchTo(undefined),
    }) as () => void;
  }

  onApplicationShutdown(): void {
    this.stop?.();
  }

  /** Charges `budget` for this work, and for everything that it goes on to await. */
  run<Result>(budget: Budget | undefined, work: () => Result): Result {
    const outer = this.payer;
    this.switchTo(budget);
    try {
      return work();
    } finally {
      this.switchTo(outer);
    }
  }

  chargeStored(bytes: number, rows: number): void {
    this.payer?.stored.spend(bytes + rows * ROW_BYTES, performance.now());
  }

  private switchTo(payer: Budget | undefined): void {
    if (payer === this.payer) return;
    const now = performance.now();
    this.payer?.spendSharedTime(now - this.since, now);
    this.payer = payer;
    this.since = now;
  }
}
