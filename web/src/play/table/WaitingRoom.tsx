import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { faultOf } from '../../api/client';
import { joinGame } from '../../api/games';
import type { Game } from '../../api/types';
import { countOf, duration } from '../../lib/format';
import { Button } from '../../ui/Button';
import { CopyLink } from '../../ui/CopyLink';
import { Input } from '../../ui/fields';
import { ErrorNote } from '../../ui/notes';
import { PlayerName } from '../Counter';
import { gameLink } from '../links';
import { saveToken } from '../saved-games';
import type { AnyTable } from '../use-table';
import { Stage } from './Stage';

const ON_LOOPBACK = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

export function WaitingRoom({ table }: { table: AnyTable }): ReactNode {
  const { game, seats } = table;
  const openCount = game.players.filter(({ name }) => name === null).length;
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
        {seats.tokens.size === 0 ? (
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
              <JoinForm game={game} />
            </details>
          </>
        )}
      </aside>
    </div>
  );
}

function JoinForm({ game: { kind, id } }: { game: Game }): ReactNode {
  const [name, setName] = useState('');
  const join = useMutation({
    mutationFn: async () => {
      if (kind !== 'rpg') saveToken({ kind, id }, (await joinGame({ kind, id }, { name })).token);
    },
  });

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        join.mutate();
      }}
    >
      <div className="field-and-button">
        <Input
          label="Your name"
          fault={faultOf(join.error, 'name')}
          required
          value={name}
          onChange={(e) => setName(e.target.value)}
        />
        <Button type="submit" look="primary" unavailable={join.isPending}>
          Join
        </Button>
      </div>
      <ErrorNote error={join.error} except={['name']} />
    </form>
  );
}
