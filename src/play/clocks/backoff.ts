const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 5 * 60_000;

/** Remembers which games' deadlines could not be enforced, and when to try each again. */
export class Backoff {
  private readonly failures = new Map<string, { pauseMs: number; retryAt: number }>();

  /** A lasting fault doubles the pause each time. A transient one is always retried soon. */
  fail(gameId: string, isLasting: boolean, now: number): void {
    const earlier = isLasting ? this.failures.get(gameId) : undefined;
    const pauseMs = earlier ? Math.min(2 * earlier.pauseMs, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    this.failures.set(gameId, { pauseMs, retryAt: now + pauseMs });
  }

  succeed(gameId: string): void {
    this.failures.delete(gameId);
  }

  /** The games to leave alone for now. */
  paused(now: number): string[] {
    const ids: string[] = [];
    for (const [gameId, { retryAt }] of this.failures) {
      if (now < retryAt) ids.push(gameId);
      // It was never tried again, so it has been deleted, or another server has dealt with it.
      else if (now > retryAt + LONGEST_PAUSE_MS) this.failures.delete(gameId);
    }
    return ids;
  }
}
