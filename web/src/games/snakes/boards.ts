import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, bodyOf } from '../../api/client';
import type { Schemas } from '../../api/types';

export function useBoard(id: string): UseQueryResult<Schemas['SnakesBoard']> {
  return useQuery({
    queryKey: ['board', id],
    queryFn: () => bodyOf(api.GET('/v1/snakes/boards/{id}', { params: { path: { id } } })),
  });
}
