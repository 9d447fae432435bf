import type { ReactNode } from 'react';

interface Props {
  accept: string;
  onFile: (file: File) => void;
  children: string;
}

export function FileButton({ accept, onFile, children }: Props): ReactNode {
  return (
    <label className="button plain">
      {children}
      <input
        type="file"
        className="unseen"
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onFile(file);
          // Lets the same file be chosen again after an edit.
          target.value = '';
        }}
      />
    </label>
  );
}
