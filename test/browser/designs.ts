import { readFileSync } from 'node:fs';

export const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url));

export const editorOf = (page) => page.getByRole('textbox', { name: 'World XML' });

/** A world that is won in two actions, and is faulty unless `target` is `Fame`. */
export const world = (target) => `<Element Id="Café">
  <Element Id="Fame" Value="0" />
  <Element Id="Rank" Value="1" />
  <Action Id="Help" Label="Help the farmer">
    <Setter Target="${target}" Operation="+" Value="10" />
    <Say Text="Your fame is {Fame}." />
  </Action>
  <Trigger Target="Fame" Comparison=">=" Value="20"><End Outcome="won" /></Trigger>
  <Trigger Target="Fame" Comparison="==" Value="10"><Setter Target="Rank" Operation="=" Value="2" /></Trigger>
</Element>`;
