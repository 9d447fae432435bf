import type { ReactNode } from 'react';
import { range } from '../../lib/geometry';
import { Ladder, Snakes } from './jumps';

const SPINE = range(49).map((step) => ({
  x: 98 - step * 1.6,
  y: 34 + step * 0.5 + 17 * Math.sin(step / 5.2),
}));

export function SnakesArt(): ReactNode {
  return (
    <svg className="art" viewBox="0 0 133 100" aria-hidden>
      <Ladder foot={{ x: 52, y: 88 }} top={{ x: 72, y: 12 }} />
      <Snakes spines={[SPINE]} firstBreed={1} />
    </svg>
  );
}
