import type { ReactNode } from 'react';
import { listOf } from '../lib/format';
import './dice.css';

/** Each face's pips, as places in a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A die in a box of 100 by 100, for use inside an `<svg>`. */
export function DieShape({ face }: { face: number }): ReactNode {
  return (
    <g className="die" data-face={face}>
      <rect className="die-edge" y="6" width="100" height="98" rx="20" />
      <rect width="100" height="98" rx="20" />
      {PIPS[face - 1]?.map((place) => (
        <circle
          key={place}
          cx={26 + 24 * (place % 3)}
          cy={25 + 24 * Math.floor(place / 3)}
          r={face === 1 ? 14 : 9}
        />
      ))}
    </g>
  );
}

interface Props {
  faces: number[];
  /** `idle` dice are scenery: nobody has thrown them yet. */
  state: 'idle' | 'rolling' | 'landed';
}

export function Dice({ faces, state }: Props): ReactNode {
  return (
    <div
      className={`dice ${state}`}
      data-crowd={faces.length > 20 ? 'heap' : faces.length > 3 ? 'handful' : undefined}
      role="img"
      aria-label={state === 'idle' ? 'Dice, not yet rolled' : `Dice showing ${listOf(faces)}`}
    >
      {faces.map((face, index) => (
        <svg key={index} viewBox="0 0 100 104">
          <DieShape face={face} />
        </svg>
      ))}
    </div>
  );
}
