import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, bodyOf } from '../../api/client';
import type { Schemas } from '../../api/types';
import { Stored } from '../../lib/stored';

export type Ruleset = Schemas['DronesRuleset'];

/** The rule set for this browser's next game. Null stands for the server's default. */
export const chosenRulesetId = new Stored<string | null>('drones-ruleset', null);

export function useRuleset(id: string | null): UseQueryResult<Ruleset> {
  return useQuery({
    queryKey: ['ruleset', id],
    queryFn: () =>
      id === null
        ? bodyOf(api.GET('/v1/drones/default-ruleset'))
        : bodyOf(api.GET('/v1/drones/rulesets/{id}', { params: { path: { id } } })),
    staleTime: id === null ? 0 : Infinity,
  });
}

export function titleOf({ name }: Pick<Ruleset, 'name'>): string {
  return name ?? 'Unnamed rules';
}
