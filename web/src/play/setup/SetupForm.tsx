import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Kind, Schemas } from '../../api/types';
import { Button } from '../../ui/Button';
import { Checkbox } from '../../ui/fields';
import { ErrorNote } from '../../ui/notes';
import { hasOneClock } from '../kinds';
import { ClockField } from './ClockField';
import { lastPlan, rememberPlan, type TablePlan } from './last-table';
import { nameField, toNewPlayer } from './seat-plan';
import { SeatFields } from './SeatFields';
import { type CreatedGame, useCreateGame } from './use-create-game';
import './setup.css';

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
  const [table, setTable] = useState(() => lastPlan(kind));
  const edit = (change: Partial<TablePlan>): void => setTable({ ...table, ...change });
  const { seats: plan, turnSeconds, listed, ranked } = table;
  const untimed = hasOneClock(kind) && plan.every(({ taker }) => taker === 'person');
  const hasBot = plan.some(({ taker }) => taker !== 'person' && taker !== 'open');

  const creation = useCreateGame(() =>
    create({
      players: plan.map(toNewPlayer),
      visibility: listed ? 'public' : 'unlisted',
      ranked: ranked && !hasBot,
      turnSeconds: untimed ? undefined : (turnSeconds ?? undefined),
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
        rememberPlan(kind, table);
        creation.mutate();
      }}
    >
      <h2>Who is playing?</h2>
      <SeatFields plan={plan} onChange={(seats) => edit({ seats })} error={error} {...seating} />
      <hr />
      {typeof children === 'function' ? children(error) : children}
      <div className="table-options">
        {untimed ? (
          <p className="muted">
            There is no clock at one screen, because the first to pick would use it up.
          </p>
        ) : (
          <ClockField
            seconds={turnSeconds}
            onChange={(seconds) => edit({ turnSeconds: seconds })}
          />
        )}
        <div>
          <Checkbox
            label="List it in the lobby"
            checked={listed}
            onChange={(on) => edit({ listed: on })}
          />
          {!hasBot && (
            <Checkbox
              label="Count it on the leaderboard"
              checked={ranked}
              onChange={(on) => edit({ ranked: on })}
            />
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
