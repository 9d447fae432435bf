import type { ReactNode } from 'react';
import { listOf } from '../lib/format';
import { Button } from '../ui/Button';
import { type Library, useLibrary } from './library';
import './library.css';

/** Says when a work is not safe, or has been kept under another name. */
export function LibraryNotes<Content>({ library }: { library: Library<Content> }): ReactNode {
  const { unsaved, clash } = useLibrary(library);
  return (
    <>
      {library.storageIsOff && (
        <p className="note error" role="alert">
          This browser’s storage is turned off, so your {library.kind.plural} last only until this
          page closes. Download any that you want to keep.
        </p>
      )}
      {!library.storageIsOff && unsaved.length > 0 && (
        <div className="note error urgent" role="alert">
          <p>
            This browser’s storage is full, so {listOf(unsaved.map(({ name }) => `“${name}”`))}{' '}
            could not be saved. Download your work before you close this page, or delete something
            to make room.
          </p>
          <Button onClick={() => library.saveAgain()}>Try to save again</Button>
        </div>
      )}
      {clash && (
        <p className="note urgent" role="alert">
          Another tab changed “{clash.name}” too. Both versions are kept, and this tab’s is now “
          {clash.copy}”.
        </p>
      )}
    </>
  );
}
