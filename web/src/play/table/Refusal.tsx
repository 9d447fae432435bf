import type { ReactNode } from 'react';
import { useInView } from '../../lib/use-in-view';
import { ErrorNote } from '../../ui/notes';

/** Why a move was refused. It belongs next to the button that made the move. */
export function Refusal({ error }: { error: Error | null }): ReactNode {
  const note = useInView<HTMLDivElement>(error);
  if (!error) return null;
  return (
    <div ref={note} className="refusal">
      <ErrorNote error={error} />
    </div>
  );
}
