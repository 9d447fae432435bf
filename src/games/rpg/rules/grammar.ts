import { at } from '../../../common/at.js';
import { createSuggester } from '../../../common/suggest.js';
import { type Attributes, knownAttributes, matchName } from '../../../xml/attributes.js';
import { advice, clip, type Diagnostics, oneOf } from '../../../xml/diagnostics.js';
import { localName } from '../../../xml/namespaces.js';
import type { XmlTag } from '../../../xml/read.js';

const STEPS = ['Setter', 'Require', 'Say', 'End'] as const;
const TAG_NAMES = ['GameConfig', 'Elements', 'Element', 'Action', 'Trigger', ...STEPS] as const;
type TagName = (typeof TAG_NAMES)[number];

const GRAMMAR = {
  GameConfig: { needs: [], takes: [], holds: ['Elements'] },
  Elements: { needs: [], takes: [], holds: ['Element'] },
  Element: {
    needs: [['Id']],
    takes: ['Id', 'Value', 'Label', 'Min', 'Max'],
    holds: ['Element', 'Action', 'Trigger'],
  },
  Action: { needs: [['Id']], takes: ['Id', 'Label', 'Once'], holds: STEPS },
  Trigger: {
    needs: [['Target'], ['Comparison'], ['Value', 'ValueFrom']],
    takes: ['Target', 'Comparison', 'Value', 'ValueFrom', 'When', 'Once'],
    holds: STEPS,
  },
  Setter: {
    needs: [['Target'], ['Operation'], ['Value', 'ValueFrom', 'Roll']],
    takes: ['Target', 'Operation', 'Value', 'ValueFrom', 'Roll'],
    holds: [],
  },
  Require: {
    needs: [['Target'], ['Comparison'], ['Value', 'ValueFrom']],
    takes: ['Target', 'Comparison', 'Value', 'ValueFrom'],
    holds: [],
  },
  Say: { needs: [['Text']], takes: ['Text'], holds: [] },
  End: { needs: [['Outcome']], takes: ['Outcome'], holds: [] },
} as const;

type AttributeName = (typeof GRAMMAR)[TagName]['takes'][number];

interface TagRule {
  /** Exactly one attribute of each group. */
  needs: readonly (readonly AttributeName[])[];
  takes: readonly AttributeName[];
  holds: readonly TagName[];
}

const TOP_LEVEL: readonly TagName[] = ['Element', 'GameConfig'];

/** A tag of the language. In a file with errors, it may lack attributes or be misplaced. */
export interface Node {
  name: TagName;
  line: number;
  parent: Node | null;
  /** True if it has no children other than `Require`. An invalid tag counts as a child. */
  idle: boolean;
  attributes: Attributes<AttributeName>;
}

/** Checks the names of tags and attributes, and where each stands. */
export function checkGrammar(tags: XmlTag[], report: Diagnostics): Node[] {
  const nodes = new Map<XmlTag | null, Node>();
  for (const tag of tags) {
    const parent = nodes.get(tag.parent) ?? null;
    const allowed = parent ? ruleOf(parent.name).holds : TOP_LEVEL;
    const name = matchName(localName(tag), TAG_NAMES);
    if (parent && name !== 'Require') parent.idle = false;
    if (!name) {
      reportUnknown(tag, report);
      continue;
    }
    // Inside an unknown or unclosed tag, nobody can tell where a tag was meant to stand.
    const placeKnown = !tag.parent || (parent && !tag.parent.unclosed);
    if (placeKnown && !allowed.includes(name)) reportMisplaced(name, tag.line, parent, report);
    const attributes = checkAttributes(tag, name, report);
    nodes.set(tag, { name, line: tag.line, parent, idle: true, attributes });
  }
  return [...nodes.values()];
}

function ruleOf(name: TagName): TagRule {
  return GRAMMAR[name];
}

function reportUnknown(tag: XmlTag, report: Diagnostics): void {
  report.error('unknown-tag', tag.line, () => {
    const fix = advice(
      createSuggester(TAG_NAMES)(clip(localName(tag))),
      `Use ${oneOf(TAG_NAMES)}.`,
    );
    return `There is no tag <${clip(tag.name)}>. ${fix}`;
  });
}

function reportMisplaced(
  name: TagName,
  line: number,
  parent: Node | null,
  report: Diagnostics,
): void {
  report.error('misplaced-tag', line, () => {
    const homes = TAG_NAMES.filter((home) => ruleOf(home).holds.includes(name));
    const place = parent ? `inside <${parent.name}>` : 'at the top of the file';
    const home =
      homes.length > 0 ? `inside ${oneOf(homes.map((tag) => `<${tag}>`))}` : 'to the top';
    return `<${name}> cannot stand ${place}. Move it ${home}.`;
  });
}

function checkAttributes(tag: XmlTag, name: TagName, report: Diagnostics): Node['attributes'] {
  const { needs, takes } = ruleOf(name);
  const attributes = knownAttributes(tag, takes, report);
  for (const group of needs) {
    const given = group.filter((attribute) => attributes[attribute]);
    if (given.length > 1) {
      const message = `<${name}> has ${given.join(' and ')}. Keep one of them.`;
      report.error('conflicting-attributes', tag.line, message);
    } else if (given.length === 0 && !tag.damaged) {
      const message = `<${name}> needs the attribute ${oneOf(group)}. Add ${at(group, 0)}="…".`;
      report.error('missing-attribute', tag.line, message);
    }
  }
  return attributes;
}
