import { nameKey } from '../../../common/names.js';
import type { Checked } from '../../../common/rejection.js';
import { boundedName, knownAttributes } from '../../../xml/attributes.js';
import { clip, Diagnostics } from '../../../xml/diagnostics.js';
import { readXml, type XmlTag } from '../../../xml/read.js';
import { checkRuleset, type DronesMove, type MoveDraft } from './ruleset.js';

/** A rule set, or every problem of the file in one pass. */
export function rulesetFromXml(source: string | Uint8Array): Checked<DronesMove[]> {
  const report = new Diagnostics();
  const drafts = readDrafts(source, report);
  const checked = drafts && checkRuleset(drafts);
  if (checked) report.include(checked);
  return report.conclude(checked?.value ?? null);
}

function readDrafts(source: string | Uint8Array, report: Diagnostics): MoveDraft[] | null {
  const [root, ...tags] = readXml(source, report) ?? [];
  if (!root) return null;
  if (!is(root, 'moves')) {
    const message = `A rule set starts with <moves>, not <${clip(root.name)}>. Put the moves inside <moves>…</moves>.`;
    report.error('unknown-tag', root.line, message);
    return null;
  }
  knownAttributes(root, [], report);

  const drafts = new Map<string, MoveDraft>();
  for (const tag of tags) {
    checkPlace(tag, root, report);
    const draft = tag.parent || !is(tag, 'moves') ? readMove(tag, report) : null;
    if (!draft) continue;
    const key = nameKey(draft.name);
    const earlier = drafts.get(key);
    if (earlier) for (const victim of draft.kills) earlier.kills.push(victim);
    else drafts.set(key, draft);
  }
  return [...drafts.values()];
}

function checkPlace({ name, line, parent }: XmlTag, root: XmlTag, report: Diagnostics): void {
  if (!parent) {
    const message = `<${clip(name)}> stands after the end of <moves>. Put every move inside the one <moves>.`;
    report.error('misplaced-tag', line, message);
  } else if (parent !== root && !parent.unclosed && !is(parent, 'moves')) {
    const message = `<${clip(name)}> cannot stand inside the move <${clip(parent.name)}>. List victims in kills="…".`;
    report.error('misplaced-tag', line, message);
  }
}

function readMove(tag: XmlTag, report: Diagnostics): MoveDraft | null {
  const generic = is(tag, 'move');
  const { name, kills } = knownAttributes(tag, generic ? ['name', 'kills'] : ['kills'], report);
  if (generic && !name) {
    const message = '<move> needs the attribute name. Add name="…".';
    if (!tag.damaged) report.error('missing-attribute', tag.line, message);
    return null;
  }
  const victims = (kills?.value ?? '').split(/[,;]/).filter((victim) => victim.trim() !== '');
  return {
    name: boundedName(name?.value ?? tag.name),
    field: null,
    line: tag.line,
    kills: victims.map((victim) => ({
      name: boundedName(victim.trim()),
      field: null,
      line: kills?.line ?? null,
    })),
  };
}

function is(tag: XmlTag, name: string): boolean {
  return tag.name.toLowerCase() === name;
}
