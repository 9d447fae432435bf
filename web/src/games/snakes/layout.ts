// Where things are on a board, in the units of its SVG.
import type { Schemas } from '../../api/types';
import { between, distance, type Point, range } from '../../lib/geometry';

export const SQUARE = 60;

export interface Layout {
  width: number;
  /** Of the squares, without the strip below them where tokens wait. */
  height: number;
  centreOf: (square: number) => Point;
}

/** Squares run back and forth from the bottom left, in a grid as near to square as can be. */
export function layoutOf(size: number): Layout {
  const columns = Math.ceil(Math.sqrt(size));
  const rows = Math.ceil(size / columns);
  return {
    width: columns * SQUARE,
    height: rows * SQUARE,
    centreOf: (square) => {
      const row = Math.floor((square - 1) / columns);
      const along = square === 0 ? 0 : (square - 1) % columns;
      const column = row % 2 === 1 ? columns - 1 - along : along;
      return { x: (column + 0.5) * SQUARE, y: (rows - row - 0.5) * SQUARE };
    },
  };
}

/** A snake's spine from head to tail, which is both drawn and slid down. */
export function spineOf({ from, to }: Schemas['SnakesJump'], { centreOf }: Layout): Point[] {
  const [head, tail] = [centreOf(from), centreOf(to)];
  const length = distance(head, tail);
  const bends = Math.max(2, Math.round(length / SQUARE));
  const sway = Math.min(length / 10, SQUARE / 4) * (from % 2 ? 1 : -1);
  const steps = bends * 12;
  return range(steps + 1).map((step) =>
    between(head, tail, step / steps, sway * Math.sin((step / steps) * bends * Math.PI)),
  );
}
