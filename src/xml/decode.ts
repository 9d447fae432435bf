import iconv from 'iconv-lite';
import { quote } from '../common/names.js';
import type { Checked } from '../common/rejection.js';
import { Diagnostics } from './diagnostics.js';

export const MAX_XML_BYTES = 2 * 1024 * 1024;

export const TOO_LARGE = 'The file is larger than 2 MiB. Make it smaller.';

/** A file's bytes, and the `charset` of the `Content-Type` that they came with. */
export interface SentFile {
  bytes: Uint8Array;
  charset?: string;
}

const REPLACEMENT = '\uFFFD';
const WESTERN = /^(windows-?1252|cp-?1252|iso[-_]?8859-?1|latin-?1|(us-)?ascii|ansi)$/i;
const UNICODE = /^(utf-?(8|16|32)|ucs-?[24]|unicode)/i;
// Characters that are likely in real UTF-8 text. Others can appear by accident: the Windows-1252
// bytes for ß“ are also valid UTF-8 for U+07D3.
const LIKELY_UTF8 = /[\u00A0-\u017F\u0370-\u06FF\u0904-\uFFFC]/g;
/** What the Windows-1252 bytes of a measure or a price, as in 2×½, Ø¾ or 3×£5, are in UTF-8. */
const MEASURES = /[\u05F5-\u05FF\u063C-\u063E]|\d[\u05C0\u05E0\u05E3\u05E5](?![\u05D0-\u05EA])/g;
/** Tools send these charsets when they know nothing about a file. */
const NO_CHARSET = /^(binary|(us-)?ascii|)$/i;
const ASCII_SAMPLE = '<?xml a="1+2"?>';

/**
 * A file's text, without its byte order mark. As in RFC 7303, that mark counts first, then the
 * `charset` that the file was sent with, then its declaration. The web client runs this too.
 */
export function decodeXml(bytes: Uint8Array, charset = ''): Checked<string> {
  const report = new Diagnostics();
  if (bytes.length > MAX_XML_BYTES) {
    report.error('too-large', null, TOO_LARGE);
    return report.conclude<string>(null);
  }
  const known = markedEncoding(bytes) ?? sentEncoding(bytes, charset);
  const text = known ? decodeAs(known, bytes, report) : decodeUnmarked(bytes, report);
  return report.conclude(text.replace(/^\uFEFF+/, ''));
}

/** The text with any declared encoding changed to UTF-8. Its lines stay where they are. */
export function declareUtf8(text: string): string {
  const declared = declaredEncoding(text);
  if (!declared || declared.name.toLowerCase() === 'utf-8') return text;
  return `${text.slice(0, declared.at)}utf-8${text.slice(declared.at + declared.name.length)}`;
}

/** The encoding shown by a byte order mark, or by the zero bytes of a first ASCII character. */
function markedEncoding([a, b, c, d]: Uint8Array): string | null {
  if (a === 0xef && b === 0xbb && c === 0xbf) return 'utf-8';
  if (a === 0 && b === 0 && d) return 'utf-32be';
  if (a && c === 0 && d === 0) return 'utf-32le';
  if ((a === 0xff && b === 0xfe) || (a && b === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b)) return 'utf-16be';
  return null;
}

/** Many clients send one charset with every file, so one that cannot be right is ignored. */
function sentEncoding(bytes: Uint8Array, charset: string): string | null {
  if (NO_CHARSET.test(charset)) return null;
  if (/^utf-?8$/i.test(charset)) return isValid('utf-8', bytes) ? 'utf-8' : null;
  const legacy = WESTERN.test(charset) ? 'windows-1252' : charset;
  if (!isReadable(legacy)) return null;
  const utf8 = new TextDecoder().decode(bytes);
  if (isValid('utf-8', bytes) && countLikely(utf8) >= evidenceAgainst(legacy)) return 'utf-8';
  const fits = !iconv.decode(bytes, legacy).includes(REPLACEMENT);
  return fits || !declaredEncoding(utf8) ? legacy : null;
}

function decodeUnmarked(bytes: Uint8Array, report: Diagnostics): string {
  const utf8 = new TextDecoder().decode(bytes);
  const declared = declaredEncoding(utf8);
  const name = declared?.name.trim() ?? '';
  const line = lineAt(utf8, declared?.at ?? 0);

  const unicode = !declared || UNICODE.test(name);
  const legacy = unicode || WESTERN.test(name) ? 'windows-1252' : name;
  if (!isReadable(legacy)) {
    const message = `The encoding ${quote(name)} is not known. Save the file as UTF-8, and declare encoding="utf-8".`;
    report.error('invalid-encoding', line, message);
    return '';
  }

  // Editors often change a file's encoding but not its declaration, so trust the bytes more.
  const likely = countLikely(utf8);
  const valid = isValid('utf-8', bytes);
  const isUtf8 = unicode
    ? valid || likely >= utf8.split(REPLACEMENT).length - 1
    : valid && likely >= evidenceAgainst(legacy);
  if (declared && isUtf8 !== unicode) {
    const actual = isUtf8 ? 'UTF-8' : 'Windows-1252';
    const message = `The file declares ${quote(name)} but was saved as ${actual}, and is read as that. Save it as UTF-8, and declare encoding="utf-8".`;
    report.warn('encoding-mismatch', line, message);
  }
  return decodeAs(isUtf8 ? 'utf-8' : legacy, bytes, report);
}

function countLikely(utf8: string): number {
  return utf8.replace(MEASURES, '').match(LIKELY_UTF8)?.length ?? 0;
}

/**
 * How many likely UTF-8 characters it takes to override the declared encoding. A double-byte
 * encoding needs more, because its text can contain a few by accident.
 */
function evidenceAgainst(encoding: string): number {
  return iconv.decode(new TextEncoder().encode('ä'), encoding).length === 2 ? 1 : 4;
}

function decodeAs(encoding: string, bytes: Uint8Array, report: Diagnostics): string {
  const native = /^utf-(8|16[lb]e)$/.test(encoding);
  const text = native ? new TextDecoder(encoding).decode(bytes) : iconv.decode(bytes, encoding);
  const damage = text.indexOf(REPLACEMENT);
  if (damage >= 0 && !(native && isValid(encoding, bytes))) {
    const message = `This line holds bytes that are not valid ${encoding}. Retype its special characters, and save the file as UTF-8.`;
    report.error('invalid-encoding', lineAt(text, damage), message);
  }
  return text;
}

function isValid(encoding: string, bytes: Uint8Array): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/**
 * Whether the encoding is known and ASCII-compatible. It must be, because the declaration that
 * names it was read as ASCII.
 */
function isReadable(encoding: string): boolean {
  const sample = new TextEncoder().encode(ASCII_SAMPLE);
  try {
    return iconv.decode(sample, encoding) === ASCII_SAMPLE;
  } catch {
    return false;
  }
}

function declaredEncoding(text: string): { name: string; at: number } | null {
  const preamble = /\s+|<!--[^]*?-->/y;
  let start = 0;
  while (preamble.test(text)) start = preamble.lastIndex;
  const declaration = /(<\?xml\s[^>]*?encoding\s*=\s*["'])([^"'>\r\n]+)["']/iy;
  declaration.lastIndex = start;
  const [, before, name] = declaration.exec(text) ?? [];
  return before && name ? { name, at: start + before.length } : null;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
