import type { OpenTag } from './open-tag.js';

/** Attributes that speak to XML tools, such as `xml:lang`, and mean nothing to a game. */
const FOR_TOOLS = /^(xmlns$|xmlns:|xml:|xsi:)/i;

export function isForTools(attributeName: string): boolean {
  return FOR_TOOLS.test(attributeName);
}

/** The prefixes that a file declares anywhere. No format has a namespace, so any will do. */
export class Prefixes {
  private readonly declared = new Set<string>();

  constructor(tags: OpenTag[]) {
    for (const { attributes } of tags) {
      for (const { name } of attributes) {
        if (name.startsWith('xmlns:')) this.declared.add(name.slice('xmlns:'.length));
      }
    }
  }

  /** A name's declared prefix with its colon, if it has one. */
  of(name: string): string | undefined {
    const colon = name.indexOf(':');
    return colon > 0 && this.declared.has(name.slice(0, colon))
      ? name.slice(0, colon + 1)
      : undefined;
  }
}

/** The name of a tag or an attribute without its namespace prefix. */
export function localName({ name, prefix }: { name: string; prefix?: string }): string {
  return prefix ? name.slice(prefix.length) : name;
}
