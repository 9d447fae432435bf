import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, bodyOf } from '../../api/client';
import type { Move } from '../../api/games';
import type { Schemas } from '../../api/types';
import { Stored, useStored } from '../../lib/stored';
import { GameScreen } from '../../play/table/GameScreen';
import { Log } from '../../play/table/Log';
import { Stage } from '../../play/table/Stage';
import type { Table } from '../../play/use-table';
import { Button } from '../../ui/Button';
import { Checkbox } from '../../ui/fields';
import { Pending } from '../../ui/notes';
import { ElementTree } from './ElementTree';
import { narrator } from './story';
import './rpg.css';

const workingsShown = new Stored('rpg-workings', true);

function run(actionId: string): Move<'rpg'> {
  return ({ seat, entropy, options }) =>
    bodyOf(
      api.POST('/v1/rpg/games/{id}/actions', { ...options, body: { seat, entropy, actionId } }),
    );
}

export function RpgGame({ id }: { id: string }): ReactNode {
  return <GameScreen kind="rpg" id={id} pace={() => 0} View={RpgTable} />;
}

function RpgTable({ table }: { table: Table<'rpg'> }): ReactNode {
  const id = table.game.worldId;
  const workings = useStored(workingsShown);
  const { data: world, error } = useQuery({
    queryKey: ['world', id],
    queryFn: () => bodyOf(api.GET('/v1/rpg/worlds/{id}', { params: { path: { id } } })),
  });
  if (!world) return <Pending error={error} />;

  return (
    <div className="table adventure">
      <Stage table={table} heading={world.name ?? 'Your world'}>
        <Log
          title="Story"
          table={table}
          describe={narrator(world, workings)}
          readFrom="action-run"
        />
        {table.game.status === 'active' && <Actions table={table} actions={world.actions} />}
      </Stage>
      <aside className="panel stack">
        <div className="row spread">
          <h2>The world</h2>
          <a href="#/rpg">Open the editor</a>
        </div>
        <Checkbox label="Show the workings" checked={workings} onChange={workingsShown.set} />
        <ElementTree table={table} elements={world.elements} workings={workings} />
      </aside>
    </div>
  );
}

interface ActionsProps {
  table: Table<'rpg'>;
  actions: Schemas['RpgAction'][];
}

function Actions({ table: { game, canMove, play }, actions }: ActionsProps): ReactNode {
  const available = new Set(game.availableActions);
  if (available.size === 0) return <p>No action is available, so the story stops here.</p>;
  return (
    <div className="row" role="group" aria-label="Actions">
      {actions
        .filter(({ id }) => available.has(id))
        .map(({ id, label }) => (
          <Button key={id} unavailable={!canMove} onClick={() => play(run(id))}>
            {label ?? id}
          </Button>
        ))}
    </div>
  );
}
