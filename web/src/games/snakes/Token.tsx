import { type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Schemas } from '../../api/types';
import { around } from '../../lib/geometry';
import { journeyOf, pace, translate } from './journey';
import { layoutOf, SQUARE } from './layout';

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

  // Tokens that share a square shrink, and stand in a ring.
  const square = positions[seat] ?? 0;
  const company = positions.flatMap((at, other) => (at === square ? other : []));
  const turn = company.indexOf(seat) / company.length - 0.25;
  const huddle =
    move || company.length === 1
      ? 'none'
      : `${translate(around({ x: 0, y: 0 }, SQUARE / 4, turn))} scale(${company.length > 4 ? 0.5 : 0.75})`;

  return (
    <g
      ref={token}
      className="token"
      data-seat={seat}
      style={{ transform: translate(layoutOf(boardSize).centreOf(square)) }}
    >
      <g style={{ transform: huddle }}>
        <circle r="19" />
        <text>{seat + 1}</text>
      </g>
    </g>
  );
}
