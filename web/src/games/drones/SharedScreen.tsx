import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Table } from '../../play/use-table';
import { nameOf } from '../../play/wording';
import { Button } from '../../ui/Button';
import { MovePicker } from './MovePicker';

/** Each step ignores taps for this long, so that a late second tap does not land on the next. */
const STEADY_MS = 600;

interface Props {
  table: Table<'drones'>;
  seat: number;
}

/** One player's part of a round, when both are at this screen. Key it by round and seat. */
export function SharedScreen({ table, seat }: Props): ReactNode {
  const { game, canMove } = table;
  const first = game.waitingOn.length > 1;
  const opening = first && game.round === 1;
  const [holding, setHolding] = useState(opening);
  const step = !canMove ? 'sending' : holding ? 'picking' : 'passing';

  // The focus and the scroll position must not stay where the last pick was.
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    frame.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [step]);

  return (
    <div ref={frame} className="shared-screen" tabIndex={-1}>
      {step === 'sending' && (
        <div className="duel">
          <p className="loading">Locking the pick in…</p>
        </div>
      )}
      {step === 'passing' && <Pass table={table} seat={seat} onTaken={() => setHolding(true)} />}
      {step === 'picking' && <Hand table={table} secret={first} />}
      {game.deadline && (
        <p className="note">
          This game has one clock for both picks, so leave time for the second.
        </p>
      )}
    </div>
  );
}

function Pass({ table: { game }, seat, onTaken }: Props & { onTaken: () => void }): ReactNode {
  const steady = useSteady();
  const [name, other] = [nameOf(game, seat), nameOf(game, 1 - seat)];
  return (
    <div className="duel pass">
      <div role="status">
        <h3>Pass the screen to {name}</h3>
        <p className="muted">
          {game.waitingOn.length > 1 ? `${other}, look away.` : `${other} has picked.`}
        </p>
      </div>
      <Button look="primary" unavailable={!steady} onClick={onTaken}>
        I am {name}
      </Button>
    </div>
  );
}

/** A page cannot move the pointer. So a secret hand is cut like a deck, and its places mean nothing. */
function Hand({ table, secret }: { table: Table<'drones'>; secret: boolean }): ReactNode {
  const steady = useSteady();
  const { game } = table;
  const [cut] = useState(() => (secret ? Math.floor(Math.random() * game.moveNames.length) : 0));
  const moveNames = [...game.moveNames.slice(cut), ...game.moveNames.slice(0, cut)];
  return (
    <>
      <MovePicker table={{ ...table, game: { ...game, moveNames }, canMove: steady }} />
      {secret && (
        <p className="muted">The cards change places, so the pointer gives nothing away.</p>
      )}
    </>
  );
}

function useSteady(): boolean {
  const [steady, setSteady] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSteady(true), STEADY_MS);
    return () => clearTimeout(timer);
  }, []);
  return steady;
}
