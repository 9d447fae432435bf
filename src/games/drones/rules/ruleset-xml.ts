import { nameKey } from '../../../common/names.js';
import type { Checked } from '../../../common/rejection.js';
import { boundedName, knownAttributes } from '../../../xml/attributes.js';
import { clip, Diagnostics } from '../../../xml/diagnostics.js';
import { localName } from '../../../xml/namespaces.js';
import { readXml, type XmlTag } from '../../../xml/read.js';
import { checkRuleset, type DronesMove, type MoveDraft } from './ruleset.js';

type NameOf = (tag: XmlTag) => string;

/** A rule set, or every problem of the file in one pass. */
export function rulesetFromXml(
  source: string | Uint8Array,
  charset?: string,
): Checked<DronesMove[]> {
  const report = new Diagnostics();
  const tags = readXml(source, report, charset) ?? [];
  const syntax = report.conclude(tags);
  // A move's name may hold a colon, so a prefix is part of the name wherever that reading works.
  const asWritten = check(syntax, tags, tags[0]?.prefix ? localName : ({ name }) => name);
  if (asWritten.value || !tags.some(({ prefix }) => prefix)) return asWritten;
  return check(syntax, tags, localName);
}

function check(syntax: Checked<unknown>, tags: XmlTag[], nameOf: NameOf): Checked<DronesMove[]> {
  const report = new Diagnostics();
  report.include(syntax);
  const drafts = readDrafts(tags, nameOf, report);
  const checked = drafts && checkRuleset(drafts);
  if (checked) report.include(checked);
  return report.conclude(checked?.value ?? null);
}

function readDrafts(
  [root, ...tags]: XmlTag[],
  nameOf: NameOf,
  report: Diagnostics,
): MoveDraft[] | null {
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
    const draft = tag.parent || !is(tag, 'moves') ? readMove(tag, nameOf(tag), report) : null;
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

function readMove(tag: XmlTag, tagName: string, report: Diagnostics): MoveDraft | null {
  const generic = tagName.toLowerCase() === 'move';
  const { name, kills } = knownAttributes(tag, generic ? ['name', 'kills'] : ['kills'], report);
  if (generic && !name) {
    const message = '<move> needs the attribute name. Add name="…".';
    if (!tag.damaged) report.error('missing-attribute', tag.line, message);
    return null;
  }
  const victims = (kills?.value ?? '').split(/[,;]/).filter((victim) => victim.trim() !== '');
  return {
    name: boundedName(name?.value ?? tagName),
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
  return localName(tag).toLowerCase() === name;
}
