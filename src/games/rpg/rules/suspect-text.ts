import { at } from '../../../common/at.js';
import { quote } from '../../../common/names.js';
import type { Diagnostics } from '../../../xml/diagnostics.js';
import type { Ids } from './ids.js';
import { parseRoll } from './literals.js';
import { isText } from './values.js';
import type { CompiledWorld, Condition, Setter, Text } from './world.js';

/** Warns of text that is legal where it stands, but is unlikely to be what the designer meant. */
export function warnOfSuspectText(world: CompiledWorld, ids: Ids, report: Diagnostics): void {
  const scripts = [...world.actions, ...world.triggers];
  // Other operators refuse text outright.
  const assignments = scripts.flatMap(({ steps }) =>
    steps.filter((step): step is Setter => step.kind === 'set' && step.operation === '='),
  );
  const equalities = [
    ...world.triggers.map(({ condition }) => condition),
    ...scripts.flatMap(({ requires }) => requires),
  ].filter(({ comparison }) => comparison === '==' || comparison === '!=');

  for (const use of [...assignments, ...equalities]) {
    const fix = isText(use.literal) && fixForNumber(world, ids, use, use.literal);
    if (fix) report.warn('text-for-number', use.line, fix);
  }

  const held = new Set(
    [
      ...world.elements.map(({ value }) => value),
      ...assignments.map(({ literal }) => literal),
    ].filter(isText),
  );
  const heldByKey = new Map(Array.from(held, ({ text }) => [looseKey(text), text]));
  for (const { literal, line } of equalities) {
    if (!isText(literal) || held.has(literal)) continue;
    const meant = heldByKey.get(looseKey(literal.text));
    if (meant === undefined) continue;
    const message = `Nothing ever holds ${quote(literal.text)}, and text compares exactly. Did you mean ${quote(meant)}?`;
    report.warn('text-never-held', line, message);
  }
}

function fixForNumber(
  { elements }: CompiledWorld,
  ids: Ids,
  use: Setter | Condition,
  { text }: Text,
): string | null {
  const { value } = at(elements, use.target);
  if (isText(value)) return null;
  if ('kind' in use && parseRoll(text)) {
    return `${quote(text)} is read as text. For dice, write Roll in place of Value.`;
  }
  if (value === null || !ids.has(text)) return null;
  return `${quote(text)} is read as text. For that element's value, write ValueFrom in place of Value.`;
}

function looseKey(text: string): string {
  return text.trim().toLowerCase();
}
