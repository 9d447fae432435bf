import { type ReactNode, useState } from 'react';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Input } from '../ui/fields';
import { DownloadButton } from './DownloadButton';
import { type Library, useLibrary } from './library';
import { LONGEST_NAME, tidyName, type Work } from './work';
import './library.css';

interface Props<Content> {
  library: Library<Content>;
  work: Work<Content>;
  nameLabel: string;
}

/** Renames, downloads and deletes one work. */
export function WorkTools<Content>({ library, work, nameLabel }: Props<Content>): ReactNode {
  const { works } = useLibrary(library);
  // What is being typed may be empty or taken for a moment. The work keeps its last good name.
  const [typed, setTyped] = useState<string | null>(null);
  const isTaken = (name: string): boolean =>
    works.some((other) => other.id !== work.id && other.name === name);

  function remove(button: HTMLElement): void {
    // These tools are about to go, and would take the keyboard's focus with them.
    button.closest('dialog')?.close();
    button.closest('main')?.focus({ preventScroll: true });
    library.remove(work.id);
  }

  return (
    <div className="work-tools">
      <Input
        label={nameLabel}
        maxLength={LONGEST_NAME}
        fault={
          typed && isTaken(tidyName(typed))
            ? `Another of your ${library.kind.plural} has that name.`
            : undefined
        }
        value={typed ?? work.name}
        onChange={({ target }) => {
          const name = tidyName(target.value);
          setTyped(target.value);
          if (name !== '' && !isTaken(name)) library.rename(work.id, name);
        }}
        onBlur={() => setTyped(null)}
        onKeyDown={(event) => {
          // Inside a setup form, Enter would start the game.
          if (event.key === 'Enter') event.preventDefault();
        }}
      />
      <DownloadButton kind={library.kind} work={work} />
      <Dialog key={work.id} opener="Delete" title={`Delete “${work.name}”?`} look="quiet">
        <p>It goes from this browser, and cannot be brought back. Games that use it carry on.</p>
        <div className="row">
          <Button onClick={({ currentTarget }) => remove(currentTarget)}>Delete for good</Button>
          <DownloadButton kind={library.kind} work={work}>
            Download it first
          </DownloadButton>
        </div>
      </Dialog>
    </div>
  );
}
