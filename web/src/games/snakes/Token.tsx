import { type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Schemas } from '../../api/types';
import { around } from '../../lib/geometry';
import { journeyOf, pace, translate } from './journey';
import { type Layout, layoutOf, SQUARE } from './layout';

interface Props {
  seat: number;
  boardSize: number;
  /** Every seat's square. */
  positions: number[];
  /** The move that this token is making. */
  move: Schemas['SnakesMovedEvent'] | null;
}

export function Token({ seat, boardSize, positions, move }: Props): ReactNode {
  const token = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (!move) return;
    const journey = journeyOf(move, boardSize, layoutOf(boardSize));
    const animation = token.current?.animate(journey, { duration: pace(move), fill: 'forwards' });
    return () => animation?.cancel();
  }, [move, boardSize]);

  const layout = layoutOf(boardSize);
  const square = positions[seat] ?? 0;

  return (
    <g
      ref={token}
      className="token"
      data-seat={seat}
      style={{ transform: translate(layout.centreOf(square)) }}
    >
      <g style={{ transform: move ? 'none' : stance(seat, positions, layout) }}>
        <circle r="19" />
        <text>{seat + 1}</text>
      </g>
    </g>
  );
}

/** Tokens queue for the start, and those that share a square shrink and stand in a ring. */
function stance(seat: number, positions: number[], { width }: Layout): string {
  if (positions[seat] === 0) {
    const gap = Math.min(SQUARE * 0.75, (width - SQUARE) / (positions.length - 1));
    return translate({ x: seat * gap, y: 0 });
  }
  const company = positions.flatMap((square, other) => (square === positions[seat] ? other : []));
  if (company.length === 1) return 'none';
  const place = around({ x: 0, y: 0 }, SQUARE / 4, company.indexOf(seat) / company.length - 0.25);
  return `${translate(place)} scale(${company.length > 4 ? 0.5 : 0.75})`;
}
