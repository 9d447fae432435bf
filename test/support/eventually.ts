import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing. The limit only ends a test that would hang. */
export async function eventually(check, limitMs = 20_000) {
  const giveUpAt = Date.now() + limitMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
      await sleep(25);
    }
  }
}
