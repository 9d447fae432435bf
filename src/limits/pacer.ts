/** What a request costs the thread outside any code that `ThreadMeter` sees. */
const REQUEST_MS = 0.5;
/** A client that has been quiet may use this much of the thread at once. */
const BURST_MS = 50;
const MAX_WAITING = 256;

/**
 * Keeps one client to a share of the shared thread, by making its requests wait their turn. A
 * minute's limits alone would let it take the whole thread for the first seconds of each minute.
 */
export class Pacer {
  private readonly waiting: (() => void)[] = [];
  /** When the client will have rested enough for the time that it has used. */
  private restedAt = -Infinity;

  constructor(private readonly share: number) {}

  get isFull(): boolean {
    return this.waiting.length >= MAX_WAITING;
  }

  spend(ms: number, now: number): void {
    this.restedAt = Math.max(this.restedAt, now - BURST_MS / this.share) + ms / this.share;
  }

  /** Takes a turn if there is no need to wait for it. */
  tryTurn(now: number): boolean {
    if (this.waiting.length > 0 || now < this.restedAt) return false;
    this.spend(REQUEST_MS, now);
    return true;
  }

  awaitTurn(start: () => void): void {
    if (this.waiting.push(start) === 1) this.scheduleNext();
  }

  private scheduleNext(): void {
    setTimeout(() => this.startNext(), Math.max(1, this.restedAt - performance.now()));
  }

  private startNext(): void {
    const now = performance.now();
    // What the last request used is known only now, and may put the next turn off.
    const start = now < this.restedAt ? undefined : this.waiting.shift();
    if (start) this.spend(REQUEST_MS, now);
    if (this.waiting.length > 0) this.scheduleNext();
    start?.();
  }
}
