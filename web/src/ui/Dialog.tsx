import { type ReactNode, useId, useState } from 'react';
import { Button } from './Button';

interface Props {
  /** The text of the button that opens the dialog. */
  opener: string;
  title: string;
  look?: 'plain' | 'quiet';
  /** Mounted only while open. A form with `method="dialog"` closes it. */
  children: ReactNode;
}

function showModal(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.showModal();
}

export function Dialog({ opener, title, look, children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const titleId = useId();
  return (
    <>
      <Button look={look} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {opener}
      </Button>
      {open && (
        <dialog
          ref={showModal}
          className="panel stack"
          aria-labelledby={titleId}
          onClose={() => setOpen(false)}
        >
          <form method="dialog" className="row spread">
            <h2 id={titleId}>{title}</h2>
            <Button type="submit" look="quiet">
              Close
            </Button>
          </form>
          {children}
        </dialog>
      )}
    </>
  );
}
