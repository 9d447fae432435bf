import { Backoff } from '../../../src/play/clocks/backoff.js';

/** The pause, in seconds, after each of a run of failures. */
function pausesAfter(count, isLasting) {
  const backoff = new Backoff();
  let now = 0;
  return Array.from({ length: count }, () => {
    const failedAt = now;
    backoff.fail('game', isLasting, now);
    while (backoff.paused(now).includes('game')) now += 1000;
    return (now - failedAt) / 1000;
  });
}

test('a lasting fault waits twice as long each time, up to five minutes', () => {
  expect(pausesAfter(11, true)).toEqual([1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300]);
});

test('a transient one is retried every second', () => {
  expect(pausesAfter(3, false)).toEqual([1, 1, 1]);
});

test('a success ends the pause', () => {
  const backoff = new Backoff();
  backoff.fail('game', true, 0);
  backoff.succeed('game');
  expect(backoff.paused(0)).toEqual([]);
});
