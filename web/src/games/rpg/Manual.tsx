import type { ReactNode } from 'react';
import html from '../../../../docs/rpg.md?html';
import { Page } from '../../ui/Page';
import './manual.css';

/** The project's own page about worlds, which the build turns into HTML. */
export function Manual(): ReactNode {
  return (
    <Page title="Writing RPG worlds" tools={<a href="#/rpg">Open the editor</a>}>
      <article className="panel stack manual" dangerouslySetInnerHTML={{ __html: html }} />
    </Page>
  );
}
