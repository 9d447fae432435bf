import { RateLimited } from '../common/rejection.js';

const MINUTE_MS = 60_000;

/**
 * An amount that refills evenly, and holds a minute's worth. A cost is known only after the work,
 * so spending may overdraw it. The client is then refused until it has refilled.
 */
export class Allowance {
  private left: number;

  constructor(
    private readonly perMinute: number,
    private readonly inWords: string,
    private refilledAt: number,
  ) {
    this.left = perMinute;
  }

  spend(amount: number, now: number): void {
    this.refill(now);
    this.left -= amount;
  }

  isSpent(now: number): boolean {
    this.refill(now);
    return this.left < 0;
  }

  require(now: number): void {
    if (!this.isSpent(now)) return;
    const waitMs = (-this.left / this.perMinute) * MINUTE_MS;
    throw new RateLimited(`The limit is ${this.inWords} a minute.`, waitMs);
  }

  private refill(now: number): void {
    const earned = ((now - this.refilledAt) / MINUTE_MS) * this.perMinute;
    this.left = Math.min(this.perMinute, this.left + earned);
    this.refilledAt = now;
  }
}

/** A number of times in a minute that starts with the first of them. */
export class Quota {
  private count = 0;
  private endsAt = -Infinity;

  constructor(
    private readonly perMinute: number,
    private readonly what: string,
  ) {}

  take(now: number): void {
    if (this.endsAt <= now) [this.count, this.endsAt] = [0, now + MINUTE_MS];
    this.count += 1;
    if (this.count <= this.perMinute) return;
    const cause = `The limit is ${this.perMinute} ${this.what} a minute.`;
    throw new RateLimited(cause, this.endsAt - now);
  }
}
