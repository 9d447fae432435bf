import { queryOptions } from '@tanstack/react-query';
import { api, bodyOf } from '../../api/client';

export const variantsQuery = queryOptions({
  queryKey: ['pig-variants'],
  queryFn: async () => (await bodyOf(api.GET('/v1/pig/variants'))).items,
});
