import type { Board, Jump } from './board.js';

const jumps = (ends: Record<number, number>): Jump[] =>
  Object.entries(ends).map(([from, to]) => ({ from: Number(from), to }));

export const CLASSIC_BOARD: Board = {
  size: 100,
  ladders: jumps({
    2: 38,
    7: 14,
    8: 31,
    15: 26,
    21: 42,
    28: 84,
    36: 44,
    51: 67,
    71: 91,
    78: 98,
    87: 94,
  }),
  snakes: jumps({ 16: 6, 46: 25, 49: 11, 62: 19, 64: 60, 74: 53, 89: 68, 92: 88, 95: 75, 99: 80 }),
};
