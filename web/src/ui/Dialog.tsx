import { type ReactNode, useId, useState } from 'react';
import { Button } from './Button';

interface Props {
  /** The text of the button that opens the dialog. */
  opener: string;
  /** Tells that button from others with the same text. */
  openerLabel?: string;
  title: string;
  look?: 'plain' | 'quiet';
  /** Mounted only while open. A form with `method="dialog"` closes it. */
  children: ReactNode;
}

function showModal(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.showModal();
}

export function Dialog({ opener, openerLabel, title, look, children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const titleId = useId();
  return (
    <>
      <Button
        look={look}
        aria-label={openerLabel}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        {opener}
      </Button>
      {open && (
        <dialog
          ref={showModal}
          className="panel stack"
          aria-labelledby={titleId}
          onClose={() => setOpen(false)}
        >
          {/* Not a form, so that a dialog may stand inside one. */}
          <div className="row spread">
            <h2 id={titleId}>{title}</h2>
            <Button
              look="quiet"
              onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
            >
              Close
            </Button>
          </div>
          {children}
        </dialog>
      )}
    </>
  );
}
