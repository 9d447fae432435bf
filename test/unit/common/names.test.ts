import { nameFault, nameKey, normaliseName, quote } from '../../../src/common/names.js';

test.each([
  ['outer space', '  Ada ', 'Ada'],
  ['inner space of every kind', 'Ada \t\n\u00a0\u0085\u3000Byron', 'Ada Byron'],
  ['a combining accent', 'Zoe\u0308', 'Zoë'],
  ['letter case', 'aDA', 'aDA'],
])('normalising: %s', (_, raw, name) => expect(normaliseName(raw)).toBe(name));

test.each([
  ['Ada', ' ADA '],
  ['Zoë', 'ZOE\u0308'],
  ['Straße', 'STRASSE'],
  ['STRAẞE', 'strasse'],
  ['ΟΔΟΣ', 'οδοσ'],
  ['Дмитрий', 'ДМИТРИЙ'],
  ['İpek', 'ipek'],
  ['Ada', 'A\u00adda\u200b'],
  ['❤', '❤\ufe0f'],
])('%s and %s are one name', (a, b) => expect(nameKey(a)).toBe(nameKey(b)));

test.each([
  ['Zoe', 'Zoë'],
  ['Ada B', 'AdaB'],
  ['Sıla', 'Sila'],
  ['🏴󠁧󠁢󠁥󠁮󠁧󠁿', '🏴󠁧󠁢󠁷󠁬󠁳󠁿'],
])('%s and %s are two names', (a, b) => expect(nameKey(a)).not.toBe(nameKey(b)));

test.each(['A', '李', 'مريم', '👩‍👩‍👧', '🐷'.repeat(40), '__proto__'])('%s is a name', (name) =>
  expect(nameFault(name)).toBeNull(),
);

test.each([
  ['nothing', '', /empty/],
  ['only invisible characters', '\u200b \u3164', /empty/],
  ['a NUL', 'a\0b', /control/],
  ['a terminal escape', '\x1b[2J', /control/],
  ['a direction override', 'a\u202eb', /control/],
  ['a lone surrogate', 'a\ud83d', /surrogate/],
  ['41 characters', 'a'.repeat(41), /at most 40/],
  ['41 emoji', '🐷'.repeat(41), /at most 40/],
])('a name of %s is refused', (_, name, fault) => expect(nameFault(name)).toMatch(fault));

test.each([
  ['quotes and line ends', 'a"\n', '"a\\"\\n"'],
  ['the controls that JSON lets through', '\x7f\x9b\u202e', '"\\u007f\\u009b\\u202e"'],
  ['a long text', 'a'.repeat(61), `"${'a'.repeat(60)}…"`],
  ['an emoji at the cut', `${'a'.repeat(59)}🐷`, `"${'a'.repeat(59)}…"`],
])('quoting %s', (_, text, quoted) => expect(quote(text)).toBe(quoted));
