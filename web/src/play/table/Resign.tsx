import type { ReactNode } from 'react';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import type { AnyTable } from '../use-table';

export function Resign({ table }: { table: AnyTable }): ReactNode {
  const { game, seats, resign } = table;
  const mine = game.players.filter(({ seat, active }) => active && seats.tokens.has(seat));
  if (game.status === 'finished' || mine.length === 0) return null;

  return (
    <Dialog opener="Resign" title="Leave the game?" look="quiet">
      <p>
        {game.status === 'waiting'
          ? 'The game has not begun, so this calls it off for everyone.'
          : 'A player who resigns cannot come back.'}
      </p>
      <form method="dialog" className="row">
        {mine.map(({ seat, name }) => (
          <Button key={seat} type="submit" onClick={() => resign(seat)}>
            Resign as {name}
          </Button>
        ))}
      </form>
    </Dialog>
  );
}
