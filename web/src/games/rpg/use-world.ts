import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, bodyOf } from '../../api/client';
import type { Schemas } from '../../api/types';

type World = Schemas['RpgWorld'];

export function useWorld(id: string): UseQueryResult<World> {
  return useQuery({
    queryKey: ['world', id],
    queryFn: () => bodyOf(api.GET('/v1/rpg/worlds/{id}', { params: { path: { id } } })),
  });
}

export function worldTitle({ name }: World): string {
  return name ?? 'Your world';
}
