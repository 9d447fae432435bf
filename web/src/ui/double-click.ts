import type { MouseEvent } from 'react';

/** A browser calls any two clicks within half a second double, but slower ones are both meant. */
const LONGEST_GAP_MS = 250;

// Shared by all buttons, because the first click often puts another button under the pointer.
let clickedAt = -Infinity;
let pressedAt = 0;

export function notePress({ timeStamp }: MouseEvent): void {
  pressedAt = timeStamp;
}

/** Notes a click, and tells whether it is only the second half of a double click. */
export function isEcho({ detail, timeStamp }: MouseEvent): boolean {
  const echo = detail === 2 && pressedAt - clickedAt < LONGEST_GAP_MS;
  clickedAt = timeStamp;
  return echo;
}
