import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { GameScreen } from '../../play/table/GameScreen';
import { Log } from '../../play/table/Log';
import { Stage } from '../../play/table/Stage';
import type { Table } from '../../play/use-table';
import { Dice } from '../../ui/Dice';
import { Hint } from './Hint';
import { PigControls } from './PigControls';
import { ScoreBars } from './ScoreBars';
import { describe, pace, tallyOf } from './story';
import { variantsQuery } from './variants';
import './pig.css';

export function PigGame({ id }: { id: string }): ReactNode {
  return <GameScreen kind="pig" id={id} pace={pace} View={PigTable} />;
}

function PigTable({ table }: { table: Table<'pig'> }): ReactNode {
  const { game, past, playing, settled } = table;
  const variant = useQuery(variantsQuery).data?.find(({ id }) => id === game.variant);
  const tally = tallyOf(game, playing?.type === 'banked' ? [...past, playing] : past);
  const thrown = [...past, playing].findLast((event) => event?.type === 'rolled');
  const inPlay = !settled || game.status === 'active';

  return (
    <div className="table">
      <Stage table={table}>
        {inPlay && (
          <>
            <div className="pig-throw">
              <Dice
                key={thrown?.seq}
                faces={thrown?.roll.faces ?? (game.variant === 'standard' ? [5] : [5, 3])}
                state={!thrown ? 'idle' : thrown === playing ? 'rolling' : 'landed'}
              />
              <p className="turn-total">
                <span className="eyebrow">Turn total</span> <strong>{tally.turnTotal}</strong>
              </p>
              {thrown && thrown.outcome !== 'scored' && (
                <p key={`stamp ${thrown.seq}`} className="stamp" aria-hidden>
                  {thrown.outcome === 'wiped' ? 'Wiped out' : 'Bust'}
                </p>
              )}
            </div>
            {table.seats.tokens.size > 0 && <PigControls table={table} />}
            <Hint table={table} />
          </>
        )}
        <ScoreBars game={game} tally={tally} />
      </Stage>
      <aside className="panel stack">
        <h2>
          {variant?.name ?? 'Pig'} to {game.targetScore}
        </h2>
        <p className="muted">{variant?.description}</p>
        <Log title="Rolls" table={table} describe={(event) => describe(event, game)} />
      </aside>
    </div>
  );
}
