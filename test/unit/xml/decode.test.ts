import iconv from 'iconv-lite';
import { declareUtf8, decodeXml, MAX_XML_BYTES } from '../../../src/xml/decode.js';

const BODY = '<a b="Café „groß“ 5 €" />';
const declaring = (encoding: string, body = BODY) =>
  `<?xml version="1.0" encoding="${encoding}"?>\n${body}`;

describe('decodeXml', () => {
  it.each([
    ['UTF-8', BODY, 'utf-8', false],
    ['UTF-8 with a BOM', BODY, 'utf-8', true],
    ['UTF-16LE', declaring('utf-16'), 'utf-16le', true],
    ['UTF-16BE', declaring('utf-16'), 'utf-16be', true],
    ['UTF-16LE with no BOM', `\n${BODY}`, 'utf-16le', false],
    ['UTF-16BE with no BOM', BODY, 'utf-16be', false],
    ['UTF-16 that still declares utf-8', declaring('utf-8'), 'utf-16le', true],
    ['UTF-32LE', BODY, 'utf-32le', true],
    ['UTF-32BE', BODY, 'utf-32be', true],
    ['declared Windows-1252', declaring('Windows-1252'), 'windows-1252', false],
    ['Windows-1252 declared as Latin-1', declaring('ISO-8859-1'), 'windows-1252', false],
    ...['2×½', 'Ø¾', '3×£5'].map((value) => [
      `Latin-1 whose ${value} is also valid UTF-8`,
      declaring('ISO-8859-1', `<a b="${value}" />`),
      'latin1',
      false,
    ]),
    ['undeclared Windows-1252', BODY, 'windows-1252', false],
    ['Windows-1252 that is partly valid UTF-8', '<a b="„groß“" />', 'windows-1252', false],
    ['Windows-1251', declaring('windows-1251', '<a b="Меч" />'), 'windows-1251', false],
    ['Shift JIS', `\n<!-- x -->${declaring('Shift_JIS', '<a b="剣" />')}`, 'shift_jis', false],
    ['GBK that is also valid UTF-8', declaring('GBK', '<a b="茅" />'), 'gbk', false],
    ['UTF-8 that still declares utf-16', declaring('utf-16'), 'utf-8', false],
    ['a BOM against a declaration', declaring('windows-1252'), 'utf-8', true],
    ['a U+FFFD that was typed', '<a b="\uFFFD" />', 'utf-8', false],
  ])('reads %s', (_name, text, encoding, addBOM) => {
    const bytes = iconv.encode(text, encoding, { addBOM });
    expect(decodeXml(bytes)).toEqual({ value: text, errors: [], warnings: [] });
  });

  it.each([
    ['utf-8', 'windows-1252'],
    ['windows-1252', 'utf-8'],
    ['ISO-8859-15', 'utf-8'],
    ['GBK', 'utf-8'],
  ])('warns of a file that declares %s but was saved as %s', (declared, actual) => {
    expect(decodeXml(iconv.encode(declaring(declared), actual))).toMatchObject({
      value: declaring(declared),
      warnings: [{ code: 'encoding-mismatch', line: 1 }],
    });
  });

  it.each([
    ['UTF-8 with a stray byte', Buffer.from([...Buffer.from('<a b="éé"\r\nc="'), 0xe9, 0x22]), 2],
    ['UTF-16 cut in half', iconv.encode('<a\n/>', 'utf-16le').subarray(0, -1), 2],
    ['a byte that Windows-1252 lacks', Buffer.from([0x3c, 0x61, 0x81]), 1],
    ['an unknown encoding', Buffer.from(`\n${declaring('klingon')}`), 2],
    ['an encoding that is not text', Buffer.from(declaring('base64')), 1],
    ['an encoding named like a property', Buffer.from(declaring('constructor')), 1],
  ])('refuses %s', (_name, bytes, line) => {
    expect(decodeXml(bytes)).toMatchObject({
      value: null,
      errors: [{ code: 'invalid-encoding', line }],
    });
  });

  it.each(['א', '3נקודות', 'و'])('still sees that %s is UTF-8, whatever is declared', (value) => {
    const text = declaring('ISO-8859-1', `<a b="${value}" />`);
    expect(decodeXml(Buffer.from(text)).value).toBe(text);
  });

  const HERO = '<a b="Герой" />';
  it.each([
    ['counts', 'windows-1251', HERO, 'windows-1251', false],
    ['beats the declaration', 'KOI8-R', declaring('windows-1251', HERO), 'koi8-r', false],
    ['of UTF-8 beats it too', 'UTF-8', declaring('ISO-8859-1', '<a b="ߓ" />'), 'utf-8', false],
    ['yields to a BOM', 'windows-1251', HERO, 'utf-16le', true],
    ['yields to what is plainly UTF-8', 'ISO-8859-1', HERO, 'utf-8', false],
    ['yields if the bytes are not UTF-8', 'utf-8', declaring('cp1251', HERO), 'cp1251', false],
    [
      'yields if only the declaration fits',
      'latin1',
      declaring('sjis', '<a b="、" />'),
      'sjis',
      false,
    ],
    ['is ignored if unknown', 'unknown-8bit', BODY, 'windows-1252', false],
    ['is ignored if it says nothing', 'binary', declaring('cp1251', HERO), 'cp1251', false],
  ])('a charset %s', (_name, charset, text, encoding, addBOM) => {
    const bytes = iconv.encode(text, encoding, { addBOM });
    expect(decodeXml(bytes, charset)).toEqual({ value: text, errors: [], warnings: [] });
  });

  it('takes 2 MiB and no more', () => {
    expect(decodeXml(Buffer.alloc(MAX_XML_BYTES, ' ')).errors).toEqual([]);
    expect(decodeXml(Buffer.alloc(MAX_XML_BYTES + 1, ' ')).errors[0].code).toBe('too-large');
  });
});

describe('declareUtf8', () => {
  it.each([
    [declaring('UTF-16'), declaring('utf-8')],
    [
      "\n<?xml version='1.0'\n encoding = 'cp1252'?>",
      "\n<?xml version='1.0'\n encoding = 'utf-8'?>",
    ],
    [declaring('UTF-8'), declaring('UTF-8')],
    ['<?xml version="1.0"?><a encoding="x" />', '<?xml version="1.0"?><a encoding="x" />'],
  ])('turns %j into %j', (text, expected) => {
    expect(declareUtf8(text)).toBe(expected);
  });
});
