export interface Point {
  x: number;
  y: number;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

/** The direction from `a` to `b`, as SVG's `rotate` takes it. */
export function degrees(a: Point, b: Point): number {
  return (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
}

/** The point at `radius` from `centre`, a share of a full turn clockwise from the top. */
export function around(centre: Point, radius: number, turn: number): Point {
  const angle = turn * 2 * Math.PI;
  return { x: centre.x + radius * Math.sin(angle), y: centre.y - radius * Math.cos(angle) };
}

/** The point a `share` of the way from `a` to `b`, moved `aside` at a right angle. */
export function between(a: Point, b: Point, share: number, aside = 0): Point {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const across = aside / distance(a, b);
  return { x: a.x + dx * share - dy * across, y: a.y + dy * share + dx * across };
}

export function svgPoints(points: Point[]): string {
  return points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
