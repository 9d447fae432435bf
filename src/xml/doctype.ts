import { quote } from '../common/names.js';
import { escapeValue, NAME, SPACE } from './characters.js';
import type { Cursor } from './cursor.js';
import { MAX_XML_BYTES } from './decode.js';
import type { Diagnostics } from './diagnostics.js';
import type { OpenTag } from './open-tag.js';

const LITERAL = /"[^"]*"|'[^']*'/y;
const WORDS = /[^"'<>[\]%]+/y;
const COMMENT_OR_INSTRUCTION = /<!--[^]*?-->|<\?[^]*?\?>/y;
const ATTRIBUTE_TYPE = /\s+(?:(?:NOTATION\s*)?\([^()<>]*\)|[A-Z]+)\s*(?:#FIXED\s*)?/y;

/**
 * A file's DOCTYPE. Nothing that it names is fetched, and the file is not validated against it.
 * Only the defaults that it gives to attributes change what a file means.
 */
export class Doctype {
  /** Escaped values, by the names of the tag and the attribute. */
  private readonly defaults = new Map<string, Map<string, string>>();
  private addedLength = 0;

  constructor(private readonly report: Diagnostics) {}

  /** Reads the declaration at the cursor. Returns false after reporting an error. */
  read(cursor: Cursor): boolean {
    cursor.take(/<!DOCTYPE/iy);
    skipWords(cursor);
    const subsetRead = !cursor.take(/\[/y) || this.readSubset(cursor);
    if (subsetRead && cursor.take(/\s*>/y)) return true;

    if (cursor.peek(/<!ENTITY|%/iy)) {
      const message =
        'Entities are not allowed. Remove this one, and type its text where it is used.';
      this.report.error('doctype', cursor.line, message);
    } else {
      const rest = quote(cursor.text.slice(cursor.offset), 30);
      const fault = cursor.done ? 'is never closed' : `cannot be read at ${rest}`;
      const message = `The DOCTYPE ${fault}. End it with >, or remove it.`;
      this.report.error('malformed-xml', cursor.line, message);
    }
    return false;
  }

  /** Adds the attributes that a tag leaves out. Returns false after reporting an error. */
  applyDefaults(tag: OpenTag): boolean {
    const defaults = this.defaults.get(tag.name);
    if (!defaults) return true;
    const given = new Set(tag.attributes.map(({ name }) => name.toLowerCase()));
    for (const [name, escaped] of defaults) {
      this.addedLength += ` ${name}="${escaped}"`.length;
      if (given.has(name.toLowerCase())) continue;
      given.add(name.toLowerCase());
      tag.attributes.push({ name, escaped, line: tag.line });
    }
    // Without a limit, a long default on many tags would make a small file huge.
    if (this.addedLength <= MAX_XML_BYTES) return true;
    const message = 'The defaults in the DOCTYPE add more than 2 MiB to the file. Remove them.';
    this.report.error('too-large', tag.line, message);
    return false;
  }

  private readSubset(cursor: Cursor): boolean {
    for (cursor.take(SPACE); !cursor.take(/]/y); cursor.take(SPACE)) {
      if (cursor.take(COMMENT_OR_INSTRUCTION)) continue;
      if (cursor.take(/<!ATTLIST\s+/y)) this.readAttributeList(cursor);
      else if (cursor.take(/<!(ELEMENT|NOTATION)\s/y)) skipWords(cursor);
      else return false;
      if (!cursor.take(/>/y)) return false;
    }
    return true;
  }

  private readAttributeList(cursor: Cursor): void {
    const tagName = cursor.take(NAME);
    const defaults = this.defaults.get(tagName) ?? new Map<string, string>();
    this.defaults.set(tagName, defaults);
    for (cursor.take(SPACE); cursor.peek(NAME); cursor.take(SPACE)) {
      const name = cursor.take(NAME);
      cursor.take(ATTRIBUTE_TYPE);
      if (cursor.take(/#REQUIRED|#IMPLIED/y)) continue;
      const { line } = cursor;
      const literal = cursor.take(LITERAL);
      if (!literal) return;
      // In XML the first declaration of an attribute is the one that counts.
      if (defaults.has(name)) continue;
      defaults.set(name, escapeValue(literal.slice(1, -1), line, this.report));
    }
  }
}

function skipWords(cursor: Cursor): void {
  while (cursor.take(WORDS) || cursor.take(LITERAL));
}
