import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';

const TICK_MS = 20;
const STALL_MS = 100;
/** How long after a stall the server may still be reading what arrived during it. */
const CATCH_UP_MS = 500;

/** Watches how late the event loop runs. `now` is always from `performance.now()`. */
@Injectable()
export class EventLoopDelay implements OnModuleInit, OnApplicationShutdown {
  private timer?: NodeJS.Timeout;
  private tickedAt = performance.now();
  private lastDelayMs = 0;
  private stall = { from: 0, caughtUpAt: 0 };

  onModuleInit(): void {
    this.tickedAt = performance.now();
    this.timer = setTimeout(() => {
      this.tick(performance.now());
      this.timer?.refresh();
    }, TICK_MS).unref();
  }

  onApplicationShutdown(): void {
    clearTimeout(this.timer);
  }

  tick(now: number): void {
    this.lastDelayMs = this.overdueMs(now);
    if (this.lastDelayMs > STALL_MS && now > this.stall.caughtUpAt) {
      this.stall = { from: this.tickedAt, caughtUpAt: now + CATCH_UP_MS };
    }
    this.tickedAt = now;
  }

  delayMs(now: number): number {
    return Math.max(this.lastDelayMs, this.overdueMs(now));
  }

  /** The earliest time at which a request that is read now may have reached this machine. */
  earliestArrival(now: number): number {
    if (now < this.stall.caughtUpAt) return this.stall.from;
    return this.overdueMs(now) > STALL_MS ? this.tickedAt : now;
  }

  private overdueMs(now: number): number {
    return now - this.tickedAt - TICK_MS;
  }
}
