import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, bodyOf } from '../../api/client';
import { percent } from '../../lib/format';
import { Pending } from '../../ui/notes';
import { RulesGraph } from './RulesGraph';
import type { Ruleset } from './rulesets';

export function BestMix({ ruleset: { id, moves } }: { ruleset: Ruleset }): ReactNode {
  const { data: analysis, error } = useQuery({
    queryKey: ['ruleset-analysis', id],
    queryFn: () =>
      bodyOf(api.GET('/v1/drones/rulesets/{id}/analysis', { params: { path: { id } } })),
  });
  const shares = analysis?.equilibrium.map(
    ({ move, probability }) => `${move} ${percent(probability)}`,
  );

  return (
    <>
      <RulesGraph moves={moves} mix={analysis?.equilibrium} />
      {analysis ? (
        <p>
          The best mix, which no opponent can beat in the long run: {shares?.join(', ')}. Played
          against itself, it draws {percent(analysis.drawProbability)} of rounds.
        </p>
      ) : (
        <Pending error={error} />
      )}
    </>
  );
}
