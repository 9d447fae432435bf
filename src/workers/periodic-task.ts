import type { Log } from '../logging/log.js';

/** Background work that repeats with a pause between runs, and outlives its own failures. */
export class PeriodicTask {
  private timer?: NodeJS.Timeout;
  private current: Promise<void> = Promise.resolve();
  stopped = false;
  /** Whether the last run failed. */
  failing = false;

  constructor(
    private readonly name: string,
    private readonly pauseMs: number,
    private readonly log: Log,
    private readonly work: () => Promise<void>,
  ) {}

  start(): void {
    this.current = this.runOnce();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.current;
  }

  private async runOnce(): Promise<void> {
    try {
      await this.work();
      if (this.failing) this.log.info(`${this.name} works again`);
      this.failing = false;
    } catch (error) {
      // One line for a whole outage.
      if (!this.failing) this.log.warn(`${this.name} failed and will be retried`, { error });
      this.failing = true;
    }
    if (!this.stopped) this.timer = setTimeout(() => this.start(), this.pauseMs).unref();
  }
}
