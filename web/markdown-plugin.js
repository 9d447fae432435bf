import { readFileSync } from 'node:fs';
import { Marked, Renderer } from 'marked';

const marked = new Marked({
  renderer: {
    // The screen has the title.
    heading: ({ depth }) => (depth === 1 ? '' : false),
    // The server has no other page of the manual to link to, but its editor opens the examples.
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      const sample = /examples\/(\w+)\.xml$/.exec(href)?.[1];
      return sample ? `<a href="#/rpg?world=${sample}">${text}</a>` : text;
    },
    table(token) {
      const table = Renderer.prototype.table.call(this, token);
      return `<div class="scrolls" tabindex="0">${table}</div>`;
    },
  },
});

/** Makes `import html from 'page.md?html'` give a page of the manual as HTML. */
export function markdown() {
  return {
    name: 'markdown',
    load(id) {
      if (!id.endsWith('.md?html')) return null;
      const path = id.slice(0, -'?html'.length);
      this.addWatchFile(path);
      return `export default ${JSON.stringify(marked.parse(readFileSync(path, 'utf8')))};`;
    },
  };
}
