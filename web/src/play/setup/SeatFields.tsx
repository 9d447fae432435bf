import type { ReactNode } from 'react';
import { faultOf } from '../../api/client';
import { Input, Select } from '../../ui/fields';
import { Counter } from '../Counter';
import { botName, EMPTY_SEAT, nameField, type PlannedSeat } from './seat-plan';

const FEWEST_SEATS = 2;

interface Props {
  plan: PlannedSeat[];
  onChange: (plan: PlannedSeat[]) => void;
  error: Error | null;
  mostSeats: number;
  /** In a game of pure chance, one bot is as good as another. */
  pureChance?: boolean;
}

export function SeatFields({ plan, onChange, error, mostSeats, pureChance }: Props): ReactNode {
  const edit = (seat: number, change: Partial<PlannedSeat>): void =>
    onChange(plan.map((planned, at) => (at === seat ? { ...planned, ...change } : planned)));

  return (
    <>
      {plan.map(({ taker, name }, seat) => (
        <div key={seat} className="seat-fields">
          <Counter seat={seat} />
          <Input
            label={`Player ${seat + 1}`}
            fault={faultOf(error, nameField(seat))}
            required
            disabled={taker !== 'person'}
            placeholder="Name"
            value={taker === 'person' ? name : taker === 'open' ? 'Open seat' : botName(seat)}
            onChange={({ target }) => edit(seat, { name: target.value })}
          />
          <Select
            label={`Seat ${seat + 1} is for`}
            value={taker}
            onChange={({ target }) => edit(seat, { taker: target.value as PlannedSeat['taker'] })}
          >
            <option value="person">Someone here</option>
            <option value="open">A friend, by link</option>
            <option value="casual">{pureChance ? 'A bot' : 'A casual bot'}</option>
            {!pureChance && <option value="optimal">A perfect bot</option>}
          </Select>
        </div>
      ))}
      {mostSeats > FEWEST_SEATS && (
        <div className="row">
          <button
            type="button"
            className="button quiet"
            disabled={plan.length >= mostSeats}
            onClick={() => onChange([...plan, EMPTY_SEAT])}
          >
            Add a seat
          </button>
          <button
            type="button"
            className="button quiet"
            disabled={plan.length <= FEWEST_SEATS}
            onClick={() => onChange(plan.slice(0, -1))}
          >
            Remove a seat
          </button>
        </div>
      )}
    </>
  );
}
