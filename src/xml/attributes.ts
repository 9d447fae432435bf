import { createSuggester } from '../common/suggest.js';
import { advice, clip, type Diagnostics, oneOf } from './diagnostics.js';
import { localName } from './namespaces.js';
import type { XmlAttribute, XmlTag } from './read.js';

const MAX_TYPED_NAME = 500;

export type Attributes<Name extends string> = Partial<Record<Name, XmlAttribute>>;

/**
 * Matches a tag's attributes to `names`, ignoring letter case and prefixes. Reports any other as an
 * error, unless its prefix shows that it belongs to another tool.
 */
export function knownAttributes<Name extends string>(
  tag: XmlTag,
  names: readonly Name[],
  report: Diagnostics,
): Attributes<Name> {
  const known: Attributes<Name> = {};
  for (const attribute of tag.attributes) {
    const name = matchName(localName(attribute), names);
    if (name) {
      if (!known[name] || !attribute.prefix) known[name] = attribute;
      continue;
    }
    if (attribute.prefix && attribute.prefix !== tag.prefix) continue;
    report.error('unknown-attribute', attribute.line, () => {
      const allowed = `It takes ${names.length > 0 ? oneOf(names) : 'none'}.`;
      const fix = advice(createSuggester(names)(clip(localName(attribute))), allowed);
      return `<${clip(tag.name)}> has no attribute ${clip(attribute.name)}. ${fix}`;
    });
  }
  return known;
}

/**
 * Truncates a very long name, leaving it still too long to be valid. Unicode normalisation takes
 * quadratic time on a run of combining marks, so its input must be short.
 */
export function boundedName(typed: string): string {
  return typed.length <= MAX_TYPED_NAME
    ? typed
    : typed.replace(/\s+/g, ' ').slice(0, MAX_TYPED_NAME);
}

/** Finds `typed` in `names`, ignoring letter case. */
export function matchName<Name extends string>(
  typed: string,
  names: readonly Name[],
): Name | undefined {
  if (names.includes(typed as Name)) return typed as Name;
  const key = typed.toLowerCase();
  return names.find((name) => name.length === key.length && name.toLowerCase() === key);
}
