import type { ReactNode } from 'react';
import { countOf } from '../../lib/format';
import { Select } from '../../ui/fields';

const CLOCKS = new Map([
  [30, '30 seconds'],
  [120, '2 minutes'],
  [600, '10 minutes'],
  [86_400, '1 day'],
]);

interface Props {
  seconds: number | null;
  onChange: (seconds: number | null) => void;
}

export function ClockField({ seconds, onChange }: Props): ReactNode {
  // A game made through the API may have had any clock.
  const clocks = new Map(CLOCKS);
  if (seconds !== null && !clocks.has(seconds)) clocks.set(seconds, countOf(seconds, 'second'));

  return (
    <Select
      label="Time for a turn"
      value={seconds ?? ''}
      onChange={({ target }) => onChange(Number(target.value) || null)}
    >
      <option value="">No limit</option>
      {[...clocks].map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </Select>
  );
}
