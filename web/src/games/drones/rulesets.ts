import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, bodyOf } from '../../api/client';
import type { Schemas } from '../../api/types';

export type Ruleset = Schemas['DronesRuleset'];

export function readRuleset(id: string): Promise<Ruleset> {
  return bodyOf(api.GET('/v1/drones/rulesets/{id}', { params: { path: { id } } }));
}

export function useRuleset(id: string | undefined): UseQueryResult<Ruleset> {
  return useQuery({ queryKey: ['ruleset', id], queryFn: id ? () => readRuleset(id) : skipToken });
}

export function titleOf({ name }: Pick<Ruleset, 'name'>): string {
  return name ?? 'Unnamed rules';
}
