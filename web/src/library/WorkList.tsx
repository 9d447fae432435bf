import type { ReactNode } from 'react';
import { Choice } from '../ui/fields';
import { type Library, useLibrary } from './library';
import './library.css';

export function WorkList<Content>({ library }: { library: Library<Content> }): ReactNode {
  const { works, open } = useLibrary(library);
  const label = `Your ${library.kind.plural}`;
  return (
    <div className="work-list">
      {works.length > 0 ? (
        <Choice label={label} options={works} value={open?.id ?? null} onChange={library.open} />
      ) : (
        <div className="field">
          <span>{label}</span>
          <p className="muted">None yet.</p>
        </div>
      )}
    </div>
  );
}
