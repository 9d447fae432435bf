import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, bodyOf } from '../../api/client';
import type { Schemas } from '../../api/types';
import { countOf, percent } from '../../lib/format';
import { Stored, useStored } from '../../lib/stored';
import type { Table } from '../../play/use-table';
import { namesOf } from '../../play/wording';
import { Checkbox } from '../../ui/fields';

const hintsWanted = new Stored('pig-hints', false);

export function Hint({ table: { game, settled } }: { table: Table<'pig'> }): ReactNode {
  const wanted = useStored(hintsWanted);
  const due = wanted && settled;
  const { data: hint, error } = useQuery({
    queryKey: ['pig-hint', game.id, game.version],
    queryFn: () =>
      bodyOf(api.GET('/v1/pig/games/{id}/hint', { params: { path: { id: game.id } } })),
    enabled: due,
  });

  return (
    <div className="hint">
      <Checkbox label="Show a hint" checked={wanted} onChange={hintsWanted.set} />
      <p role="status" data-wanted={wanted}>
        {due && (hint ? advice(hint, namesOf(game, game.waitingOn)) : error?.message)}
      </p>
    </div>
  );
}

function advice(hint: Schemas['PigHint'], name: string): string {
  const dice = hint.diceCount === null ? '' : ` ${countOf(hint.diceCount, 'die', 'dice')}`;
  const chance = `${percent(hint.winProbability)}${hint.exact ? '' : ' against the leading rival'}`;
  return `${name} should ${hint.move}${dice}. Chance of winning: ${chance}.`;
}
