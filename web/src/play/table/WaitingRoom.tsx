import type { ReactNode } from 'react';
import { countOf, duration } from '../../lib/format';
import { CopyLink } from '../../ui/CopyLink';
import { PlayerName } from '../Counter';
import { hasOneClock } from '../kinds';
import { gameLink } from '../links';
import type { AnyTable } from '../use-table';
import { JoinForm } from './JoinForm';
import { Stage } from './Stage';

const ON_LOOPBACK = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

export function WaitingRoom({ table }: { table: AnyTable }): ReactNode {
  const { game, seats, seated } = table;
  const openCount = game.players.filter(({ name }) => name === null).length;
  const needsOwnScreen = seated && hasOneClock(game.kind) && game.turnSeconds !== null;
  return (
    <div className="narrow">
      <Stage table={table} heading={`Waiting for ${countOf(openCount, 'more player')}`}>
        <ul className="plaques">
          {game.players.map((player) => (
            <li key={player.seat} data-open={player.name === null}>
              <PlayerName player={player} />
            </li>
          ))}
        </ul>
        {game.turnSeconds !== null && <p>Time for a turn: {duration(game.turnSeconds)}</p>}
      </Stage>
      <aside className="panel stack">
        {!seated && !seats.seatlessHost ? (
          <>
            <h2>Pull up a chair</h2>
            <JoinForm game={game} />
          </>
        ) : (
          <>
            <h2>Invite a friend</h2>
            <CopyLink label="Invitation link" link={gameLink(game)} />
            <p className="muted">
              The game begins when the last seat is taken.
              {game.visibility === 'public' && ' It is also listed in the lobby.'}
            </p>
            {ON_LOOPBACK && (
              <p className="note">
                This link works only on this computer. To invite another, open Parlour at an address
                that it can reach.
              </p>
            )}
            <details>
              <summary>Seat someone at this screen</summary>
              {needsOwnScreen ? (
                <p>Both picks run on one clock, so each player needs a screen of their own.</p>
              ) : (
                <JoinForm game={game} />
              )}
            </details>
          </>
        )}
      </aside>
    </div>
  );
}
