import type { ReactNode } from 'react';
import { Button } from '../ui/Button';
import type { WorkKind } from './work';

const LINK_LIFE_MS = 60_000;

interface Props<Content> {
  kind: WorkKind<Content>;
  work: { name: string; content: Content };
  children?: ReactNode;
}

export function DownloadButton<Content>({
  kind,
  work,
  children = 'Download',
}: Props<Content>): ReactNode {
  function download(): void {
    const text = kind.toFileText(work.content, work.name);
    const href = URL.createObjectURL(new Blob([text], { type: `application/${kind.extension}` }));
    const download = `${work.name}.${kind.extension}`;
    Object.assign(document.createElement('a'), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
  }

  return (
    <Button look="quiet" onClick={download}>
      {children}
    </Button>
  );
}
