import { Cursor } from './cursor.js';
import { clip, type Diagnostics } from './diagnostics.js';

// The characters that can start an XML name. Those above U+FFFF are matched as their two halves.
const NAME_START =
  ':_A-Za-z\\xC0-\\xD6\\xD8-\\xF6\\xF8-\\u02FF\\u0370-\\u037D\\u037F-\\u1FFF\\u200C-\\u200D\\u2070-\\u218F\\u2C00-\\u2FEF\\u3001-\\uDFFF\\uF900-\\uFDCF\\uFDF0-\\uFEFE\\uFF00-\\uFFFD';
export const NAME = new RegExp(
  `[${NAME_START}][\\u0300-\\u036F${NAME_START}\\xB7\\u203F\\u2040.\\d-]*`,
  'y',
);
export const SPACE = /\s*/y;
/** A reference to white space. Some serialisers write one for each carriage return. */
export const SPACE_REFERENCE = /&#(?:0*(?:9|10|13|32)|x0*(?:9|a|d|20));/iy;
/** The start of a tag, a comment or a declaration. */
export const MARKUP = new RegExp(`<[/!?${NAME_START}]`, 'g');

const FORBIDDEN = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const SPECIAL = /&(?:#\d+;|#x[\da-f]+;|[a-z][a-z\d]*;)?|["<]/gi;
const ESCAPES: Record<string, string> = { '&': '&amp;', '"': '&quot;', '<': '&lt;' };
const ENTITIES = new Set(['&amp;', '&lt;', '&gt;', '&quot;', '&apos;']);

/** Normalises line endings to LF. Reports and removes the characters that XML forbids. */
export function cleanCharacters(source: string, report: Diagnostics): string {
  const text = source.replace(/\r\n?/g, '\n');
  const cursor = new Cursor(text);
  let reportedLine = 0;
  return text.replace(FORBIDDEN, (character: string, offset: number) => {
    cursor.moveTo(offset);
    if (cursor.line > reportedLine) {
      reportedLine = cursor.line;
      const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
      const message = `This line holds the invisible character U+${code}, which XML forbids. Delete it.`;
      report.error('invalid-character', cursor.line, message);
    }
    return '';
  });
}

/** Escapes an attribute's value for use between double quotes. Valid entities are kept. */
export function escapeValue(typed: string, line: number, report: Diagnostics): string {
  return typed.replace(SPECIAL, (found) => {
    if (found.length === 1) return ESCAPES[found] ?? found;
    if (ENTITIES.has(found) || isCharacterReference(found)) return found;
    const message = `${clip(found)} stands for no character that XML allows. Type the character itself, or write &amp; for a plain &.`;
    report.error('unknown-entity', line, message);
    return `&amp;${found.slice(1)}`;
  });
}

/** xml2js rejects a name with characters above U+FFFF, so it gets their codes instead. */
export function escapeName(name: string): string {
  return name.replace(/[\uD800-\uDFFF]/g, (half) => `_${half.charCodeAt(0)}`);
}

/** The offsets in `value` of the line breaks that `escaped` has as references, if it has any. */
export function referencedBreaks(value: string, escaped: string): number[] | undefined {
  if (!escaped.includes('&#')) return undefined;
  const written = escaped.match(/\n|&#(?:0*10|x0*a);/gi) ?? [];
  const offsets = Array.from(value.matchAll(/\n/g), ({ index }) => index);
  return offsets.filter((_offset, nth) => written[nth] !== '\n');
}

function isCharacterReference(reference: string): boolean {
  if (reference[1] !== '#') return false;
  const code = Number(`0${reference.slice(2, -1)}`);
  return code <= 0x10ffff && String.fromCodePoint(code).search(FORBIDDEN) < 0;
}
