import { useState } from 'react';

/** A query with no data drops its error during each new attempt, which would make a note blink. */
export function useLastError(error: Error | null | undefined): Error | null | undefined {
  const [last, setLast] = useState(error);
  if (error && error !== last) setLast(error);
  return error ?? last;
}
