import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { api, bodyOf, rawBody } from '../../api/client';
import type { Mark } from './XmlEditor';

const TYPING_PAUSE_MS = 500;

/**
 * What the server finds wrong with a world. It is asked whenever the typing pauses, and until it
 * answers, its last answer is the placeholder.
 */
export function useWorldCheck(text: string): UseQueryResult<Mark[]> {
  const [pausedAt, setPausedAt] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setPausedAt(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  return useQuery({
    queryKey: ['world-check', text],
    queryFn: async ({ signal }): Promise<Mark[]> => {
      const request = { ...rawBody(text, 'application/xml'), signal };
      const { errors, warnings } = await bodyOf(api.POST('/v1/rpg/worlds/check', request));
      return [
        ...errors.map((issue) => ({ ...issue, severity: 'error' as const })),
        ...warnings.map((issue) => ({ ...issue, severity: 'warning' as const })),
      ];
    },
    enabled: text === pausedAt && text.trim() !== '',
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
