import type { ReactNode } from 'react';
import { between, degrees, distance, type Point, range, svgPoints } from '../../lib/geometry';

const RUNG_GAP = 17;
const HALF_LADDER = 9;
const HALF_SNAKE = 7.5;
const SNAKE_COLOURS = ['#2f8f6b', '#cf4b34', '#7b5aa6', '#2f7fae'];

export function Ladder({ foot, top }: { foot: Point; top: Point }): ReactNode {
  const rungCount = Math.round(distance(foot, top) / RUNG_GAP);
  const rails = [-HALF_LADDER, HALF_LADDER].map((side) =>
    [0, 1].map((end) => between(foot, top, end, side)),
  );
  const rungs = range(rungCount).map((rung) =>
    [-HALF_LADDER, HALF_LADDER].map((side) => between(foot, top, (rung + 0.5) / rungCount, side)),
  );
  const path = [...rungs, ...rails].map((line) => `M${svgPoints(line)}`).join('');
  return (
    <g className="ladder" fill="none" strokeLinecap="round">
      <path d={path} stroke="#5d3c17" strokeWidth="5.5" />
      <path d={path} stroke="#dfa94f" strokeWidth="3" />
    </g>
  );
}

/** `spine` runs from head to tail. `breed` is any whole number, and picks the colour. */
export function Snake({ spine, breed }: { spine: Point[]; breed: number }): ReactNode {
  const [head, neck] = spine;
  if (!head || !neck) return null;
  const flank = (side: number): Point[] =>
    spine.slice(1).map((point, index) => {
      const taper = 1 - ((index + 1) / spine.length) ** 3;
      return between(spine[index] ?? head, point, 1, side * HALF_SNAKE * taper);
    });

  return (
    <g
      className="snake"
      fill={SNAKE_COLOURS[breed % SNAKE_COLOURS.length]}
      stroke="#2b2118"
      strokeWidth="1.3"
      strokeLinejoin="round"
      strokeLinecap="round"
    >
      <polygon points={svgPoints([...flank(1), ...flank(-1).reverse()])} />
      <polyline
        points={svgPoints(spine.slice(0, -Math.ceil(spine.length / 7)))}
        fill="none"
        stroke="#fff3d1"
        strokeWidth="3.5"
        strokeDasharray="1 10"
      />
      <g transform={`translate(${head.x} ${head.y}) rotate(${degrees(neck, head)})`}>
        <path d="M11 0h8l4-3m-4 3 4 3" fill="none" stroke="#b93a26" strokeWidth="1.8" />
        <ellipse rx="13.5" ry="10.5" />
        {[-5, 5].map((y) => (
          <g key={y} stroke="none">
            <circle cx="3" cy={y} r="3.4" fill="#fffaf0" />
            <circle cx="4" cy={y} r="1.8" fill="#2b2118" />
          </g>
        ))}
      </g>
    </g>
  );
}
