// Parts of RPG worlds that press on the limits.

export const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');

export const setter = (target, operation, value) =>
  `<Setter Target="${target}" Operation="${operation}" Value="${value}" />`;

export const room = (i) =>
  `<Element Id="E${i}" Value="1">\n  <Action Id="A${i}">\n    ${setter(`E${i}`, '+', 1)}\n  </Action>\n</Element>\n`;

/** Its action `Go` runs `body` until the budget is spent. */
export const endlessLoop = (elements = '', body = '') => `<Element Id="N">${elements}
  <Action Id="Go">${setter('N', '+', 1)}</Action>
  <Trigger Target="N" Comparison=">" Value="0">${body}${setter('N', '+', 1)}</Trigger>
</Element>`;

/** Held at its Max, an element takes every operation and yields no event. */
function grind(zeros, operation, operand) {
  const value = `0.${'0'.repeat(zeros)}15`;
  const body = repeat(1000, (i) => setter('X', operation, `${operand}${123456789012345 + i}`));
  return endlessLoop(`<Element Id="X" Value="${value}" Max="${value}" />`, body);
}

export const LONG_DIVISIONS = grind(0, '/', '0.');
export const SLOWEST_SUMS = grind(100, '+', `0.${'0'.repeat(105)}`);
