import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Kind, Schemas } from '../../api/types';
import { Button } from '../../ui/Button';
import { Checkbox, Select } from '../../ui/fields';
import { ErrorNote } from '../../ui/notes';
import { EMPTY_SEAT, lastSeatPlans, nameField, toNewPlayer } from './seat-plan';
import { SeatFields } from './SeatFields';
import { type CreatedGame, useCreateGame } from './use-create-game';
import './setup.css';

const CLOCKS = { '30 seconds': 30, '2 minutes': 120, '10 minutes': 600, '1 day': 86_400 };

/** The part of a request to create a game that is the same for every kind. */
export type TableOptions = Pick<
  Schemas['CreatePigGameRequest'],
  'players' | 'visibility' | 'ranked' | 'turnSeconds'
>;

interface Props {
  kind: Kind;
  mostSeats: number;
  pureChance?: boolean;
  create: (options: TableOptions) => Promise<CreatedGame>;
  /** The game's own fields. A function gets the refusal, to show the faults of `ownFields`. */
  children?: ReactNode | ((error: Error | null) => ReactNode);
  ownFields?: string[];
}

export function SetupForm({
  kind,
  create,
  children,
  ownFields = [],
  ...seating
}: Props): ReactNode {
  const [plan, setPlan] = useState(lastSeatPlans.get()[kind] ?? [EMPTY_SEAT, EMPTY_SEAT]);
  const [clock, setClock] = useState('');
  const [listed, setListed] = useState(false);
  const [ranked, setRanked] = useState(true);
  const hasBot = plan.some(({ taker }) => taker !== 'person' && taker !== 'open');

  const creation = useCreateGame(() =>
    create({
      players: plan.map(toNewPlayer),
      visibility: listed ? 'public' : 'unlisted',
      ranked: ranked && !hasBot,
      turnSeconds: clock ? Number(clock) : undefined,
    }),
  );

  const { error } = creation;

  // On a phone the field at fault may be a screen away from the button.
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>('[aria-invalid]')?.focus(), [error]);

  return (
    <form
      ref={form}
      onChange={() => error && creation.reset()}
      className="panel stack"
      onSubmit={(event) => {
        event.preventDefault();
        lastSeatPlans.set({ ...lastSeatPlans.get(), [kind]: plan });
        creation.mutate();
      }}
    >
      <h2>Who is playing?</h2>
      <SeatFields plan={plan} onChange={setPlan} error={error} {...seating} />
      <hr />
      {typeof children === 'function' ? children(error) : children}
      <div className="table-options">
        <Select label="Time for a turn" value={clock} onChange={(e) => setClock(e.target.value)}>
          <option value="">No limit</option>
          {Object.entries(CLOCKS).map(([name, seconds]) => (
            <option key={name} value={seconds}>
              {name}
            </option>
          ))}
        </Select>
        <div>
          <Checkbox label="List it in the lobby" checked={listed} onChange={setListed} />
          {!hasBot && (
            <Checkbox label="Count it on the leaderboard" checked={ranked} onChange={setRanked} />
          )}
        </div>
      </div>
      <ErrorNote error={error} except={[...plan.map((_, seat) => nameField(seat)), ...ownFields]} />
      <Button type="submit" look="primary" unavailable={creation.isPending}>
        {creation.isPending ? 'Setting the table…' : 'Play'}
      </Button>
    </form>
  );
}
