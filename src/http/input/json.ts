import {
  getNodeValue,
  type ParseOptions,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { quote } from '../../common/names.js';
import { Rejection } from '../../common/rejection.js';

const AS_TYPED = { allowTrailingComma: true };
const STRICT = { disallowComments: true };

const FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'Write a number in digits, and names and text in straight double quotes',
  PropertyNameExpected: 'A name in double quotes is missing',
  ValueExpected: 'A value is missing',
  ColonExpected: 'A colon is missing',
  CommaExpected: 'A comma is missing',
  CloseBraceExpected: 'A } is missing',
  CloseBracketExpected: 'A ] is missing',
  EndOfFileExpected: 'Nothing may follow the first value',
  InvalidCommentToken: 'Remove the comment',
  UnexpectedEndOfComment: 'A comment is never closed',
  UnexpectedEndOfString: 'A closing quote is missing',
  InvalidCharacter: 'Write a tab or another control character as an escape, such as \\t',
  InvalidEscapeCharacter: 'Write a backslash as \\\\',
};

/** A file that a person typed may have comments and trailing commas. A program's request may not. */
export function parseJson(text: string, isFile: boolean): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // V8's message often names no place, so a slower parser takes over.
  }
  try {
    requireValid(text, isFile ? AS_TYPED : STRICT);
    const tree = isFile && parseTree(text, [], AS_TYPED);
    // The copy gives each object the usual prototype.
    if (tree) return structuredClone(getNodeValue(tree));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw notJson('The body is not valid JSON: it is nested too deeply.');
  }
  throw notJson('The body is not valid JSON.');
}

export function notJson(message: string, line: number | null = null): Rejection {
  const issue = { code: 'invalid-json', message, field: null, line } as const;
  return new Rejection('invalid-request', message, [issue]);
}

function requireValid(text: string, options: ParseOptions): void {
  visit(
    text,
    {
      onError(code, offset, length, linesBefore) {
        const line = linesBefore + 1;
        const place = length > 0 ? quote(text.slice(offset, offset + length), 30) : 'its end';
        const fault = FAULTS[printParseErrorCode(code)] ?? 'This value cannot be read';
        throw notJson(`The body is not valid JSON on line ${line}, at ${place}. ${fault}.`, line);
      },
    },
    options,
  );
}
