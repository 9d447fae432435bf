import { memo, type ReactNode } from 'react';
import type { Schemas } from '../../api/types';
import { listOf } from '../../lib/format';
import { range } from '../../lib/geometry';
import { Ladder, Snakes } from './jumps';
import { layoutOf, spineOf, SQUARE } from './layout';
import './snakes.css';

interface Props {
  board: Schemas['SnakesBoard'];
  /** The tokens. A board with some has a strip below it, where they wait to start. */
  children?: ReactNode;
}

export function Board({ board, children }: Props): ReactNode {
  const { width, height } = layoutOf(board.size);
  const inWords = (jumps: Schemas['SnakesJump'][]): string =>
    listOf(jumps.map(({ from, to }) => `${from} to ${to}`)) || 'none';

  return (
    <svg
      className="board"
      viewBox={`0 0 ${width} ${height + (children ? SQUARE * 0.9 : 0)}`}
      role="img"
      aria-label={`A board of ${board.size} squares. Ladders: ${inWords(board.ladders)}. Snakes: ${inWords(board.snakes)}.`}
    >
      <Scenery board={board} />
      {children}
    </svg>
  );
}

const Scenery = memo(function Scenery({ board }: Props): ReactNode {
  const layout = layoutOf(board.size);
  const squares = range(board.size).map((index) => {
    const { x, y } = layout.centreOf(index + 1);
    return { number: index + 1, x: x - SQUARE / 2, y: y - SQUARE / 2 };
  });

  return (
    <>
      {squares.map(({ number, x, y }) => (
        <rect
          key={number}
          className={number === board.size ? 'last' : number % 2 ? 'odd' : 'even'}
          {...{ x, y, width: SQUARE, height: SQUARE }}
        />
      ))}
      {board.ladders.map(({ from, to }) => (
        <Ladder key={from} foot={layout.centreOf(from)} top={layout.centreOf(to)} />
      ))}
      <Snakes spines={board.snakes.map((snake) => spineOf(snake, layout))} />
      {squares.map(({ number, x, y }) => (
        <text key={number} className="number" x={x + 4} y={y + 15}>
          {number}
        </text>
      ))}
    </>
  );
});
