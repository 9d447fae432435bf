import xml2js from 'xml2js';
import { decodeXml, MAX_XML_BYTES, TOO_LARGE } from './decode.js';
import type { Diagnostics } from './diagnostics.js';
import type { OpenTag } from './open-tag.js';
import { tidy } from './tidy.js';

export interface XmlAttribute {
  name: string;
  value: string;
  line: number;
}

export interface XmlTag extends Pick<OpenTag, 'name' | 'line' | 'damaged' | 'unclosed'> {
  parent: XmlTag | null;
  attributes: XmlAttribute[];
}

interface ParsedNode {
  attributes?: Record<string, string>;
  children?: ParsedNode[];
}

const OPTIONS: xml2js.ParserOptions = {
  attrkey: 'attributes',
  explicitRoot: false,
  // xml2js groups siblings by tag name, which loses their order. Giving every tag the same name
  // keeps the order, at half the cost of preserveChildrenOrder.
  tagNameProcessors: [() => 'children'],
  emptyTag: () => ({}),
};

/**
 * Returns a file's tags in file order. Errors go to `report`, and the tags are still returned, so
 * that the caller can find the remaining errors. Returns null if there is nothing more to check.
 */
export function readXml(source: string | Uint8Array, report: Diagnostics): XmlTag[] | null {
  const text = textOf(source, report);
  const tidied = text === null ? null : tidy(text, report);
  if (!tidied) return null;
  if (tidied.tags.length > 0) return flatten(parse(tidied.xml), tidied.tags);
  if (!report.failed) report.error('empty-file', 1, 'The file holds no tags. Was it saved?');
  return null;
}

function textOf(source: string | Uint8Array, report: Diagnostics): string | null {
  if (typeof source !== 'string') {
    const decoded = decodeXml(source);
    report.include(decoded);
    return decoded.value;
  }
  // Decoded text is never longer than its bytes, so a file within the limit stays within it.
  if (source.length <= MAX_XML_BYTES) return source;
  report.error('too-large', null, TOO_LARGE);
  return null;
}

function parse(xml: string): ParsedNode {
  let root: ParsedNode = {};
  // The callback runs before parseString returns. The wrapper allows several roots.
  xml2js.parseString(`<file>${xml}</file>`, OPTIONS, (error, result: ParsedNode) => {
    if (error) throw error;
    root = result;
  });
  return root;
}

/** Walks the tree in file order, which is the order of `openTags`. */
function flatten(root: ParsedNode, openTags: OpenTag[]): XmlTag[] {
  const pending: [ParsedNode, XmlTag | null][] = [];
  const visitChildren = (node: ParsedNode, tag: XmlTag | null): void => {
    for (const child of node.children?.toReversed() ?? []) pending.push([child, tag]);
  };
  visitChildren(root, null);
  return openTags.map(({ name, line, damaged, unclosed, attributeLines }) => {
    const [node, parent] = pending.pop() ?? [{}, null];
    const attributes = Object.entries(node.attributes ?? {}).map(([key, value], index) => ({
      name: key,
      value,
      line: attributeLines[index] ?? line,
    }));
    const tag = { name, line, damaged, unclosed, parent, attributes };
    visitChildren(node, tag);
    return tag;
  });
}
