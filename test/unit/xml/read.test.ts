import fc from 'fast-check';
import { Diagnostics } from '../../../src/xml/diagnostics.js';
import { readXml } from '../../../src/xml/read.js';

function read(source: string | Uint8Array) {
  const report = new Diagnostics();
  const tags = readXml(source, report);
  const { errors } = report.conclude(tags);
  return { tags: tags ?? [], errors, faults: errors.map(({ code, line }) => `${line} ${code}`) };
}

describe('readXml', () => {
  it('keeps the order of siblings, several roots, and the line of everything', () => {
    const { tags, errors } = read('<a>\r\n<b/>\r<c\n x="1\n2"\n y="3"/><b/></A>\n<d/>');
    expect(errors).toEqual([]);
    expect(tags.map(({ name, line, parent }) => [name, line, parent?.name])).toEqual([
      ['a', 1, undefined],
      ['b', 2, 'a'],
      ['c', 3, 'a'],
      ['b', 6, 'a'],
      ['d', 7, undefined],
    ]);
    expect(tags[2].attributes).toEqual([
      { name: 'x', value: '1\n2', line: 4 },
      { name: 'y', value: '3', line: 6 },
    ]);
  });

  it.each([
    ['<a v="<=" />', '<='],
    ['<a v=">" />', '>'],
    ['<a v="&lt;&gt;&amp;&quot;&apos;" />', '<>&"\''],
    ['<a v="Salt & Pepper, R&D" />', 'Salt & Pepper, R&D'],
    ['<a v="&amp;lt;" />', '&lt;'],
    ['<a v="&#233;&#xE9;&#x1F525;&#10;&#0065;" />', 'éé🔥\nA'],
    [`<a v = 'say "hi"' />`, 'say "hi"'],
    ['<a v="“curly”, inside" />', '“curly”, inside'],
    ['<a v="<!-- <b/> -->" />', '<!-- <b/> -->'],
    ['<a v="" />', ''],
    ['\uFEFF\n\n<?xml version="1.0"?><!-- a -- "b --><a v="1"><![CDATA[ ]]></a >', '1'],
    ['<a xmlns="x" xmlns:xsi="y" xsi:type="z" v="1" />', '1'],
    ['<a\u00A0v="1" />', '1'],
    ['<?note a < b?><a v="1" />', '1'],
    ['<a v="1">&#13;\n&#xD;&#10; &#x9;&#32;</a>', '1'],
    ['<a xml:lang="fa" xml:space="preserve" v="1" />', '1'],
    ['<می\u200Cرود a\u203Fb="1"></می\u200Cرود>', '1'],
    ['<𠮷🔥 𠮷="1"></𠮷🔥>', '1'],
    ['<!DOCTYPE a><a v="1" />', '1'],
    ['<!DOCTYPE a PUBLIC "-//A//EN" "no>such[file].dtd"><a v="1" />', '1'],
    ['<!DOCTYPE a [<!ELEMENT a (b|c)*><!-- <!ENTITY ]> --><?x ]>?>] ><a v="1" />', '1'],
    ['<!DOCTYPE a [<!ATTLIST a v CDATA "2" w ID #IMPLIED>]><a V="1" />', '1'],
    ['<!DOCTYPE a [<!ATTLIST a w CDATA #IMPLIED v (x|y) #FIXED "&#120;" v CDATA "y">]><a/>', 'x'],
    ['<__proto__ __proto__="1" />', '1'],
  ])('reads %j', (xml, value) => {
    const { tags, errors } = read(xml);
    expect(errors).toEqual([]);
    expect(tags.map((tag) => tag.attributes.map((a) => a.value))).toEqual([[value]]);
  });

  it.each([
    ['nothing', ' <!-- x -->\n', ['1 empty-file']],
    ['a DOCTYPE', '\n<!DOCTYPE a [<!ENTITY e "x">]><a/>', ['2 doctype']],
    ['a parameter entity', '<!DOCTYPE a [\n%e;]><a/>', ['2 doctype']],
    ['an entity with no DOCTYPE', '<!ENTITY e "x"><a/>', ['1 doctype']],
    [
      'an entity of an external DTD',
      '<!DOCTYPE a SYSTEM "a.dtd"><a v="&e;"/>',
      ['1 unknown-entity'],
    ],
    ['an unclosed DOCTYPE', '<!DOCTYPE a\n<a/>', ['2 malformed-xml']],
    [
      'defaults that multiply',
      `<!DOCTYPE a [<!ATTLIST a v CDATA "${'x'.repeat(10_000)}">]>${'<a/>'.repeat(300)}`,
      ['1 too-large'],
    ],
    ['a reference to a letter between tags', '<a>&#65;</a>', ['1 stray-text']],
    ['NUL, even in a comment', '<a/>\n<!-- \0\0 -->', ['2 invalid-character']],
    ['half a surrogate pair', '<a v="\uD83D"/>', ['1 invalid-character']],
    ['a reference to NUL', '<a v="&#0;"/>', ['1 unknown-entity']],
    ['a reference past Unicode', '<a v="&#x110000;"/>', ['1 unknown-entity']],
    ['an HTML entity', '<a v="&nbsp;"/>', ['1 unknown-entity']],
    ['a repeated attribute', '<a v="1"\nV="2"/>', ['2 duplicate-attribute']],
    ['text anywhere', 'x\n<a>\ny</a>\nz', ['1 stray-text', '3 stray-text', '4 stray-text']],
    ['text in CDATA', '<a><![CDATA[x]]></a>', ['1 stray-text']],
    ['JSON', '{"moves": []}', ['1 stray-text']],
    ['an unclosed comment', '<a>\n<!-- x</a>', ['2 malformed-xml']],
    ['an unclosed declaration', '<?xml version="1.0">\n<a/>', ['1 malformed-xml']],
    ['a tag with no end', '<r>\n<a v="1"\n<b/></r>', ['2 malformed-xml']],
    ['an attribute with no value', '<a v />', ['1 malformed-xml']],
    ['a tag named by a digit', '<r><1a/></r>', ['1 malformed-xml']],
    ['a missing closing tag', '<r>\n<a>\n</r>', ['2 unclosed-tag']],
    ['a missing slash among namesakes', '<a>\n  <a>\n  <a/>\n</a>', ['2 unclosed-tag']],
    ['a mistyped closing tag', '<Action>\n</Acton>', ['2 mismatched-tag']],
    ['a spare closing tag', '<Element/>\n</Element>', ['2 mismatched-tag']],
    ['too much depth', '<a>'.repeat(10_005), ['1 too-deep']],
    ['too many tags', '<a/>'.repeat(150_001), ['1 too-large']],
    ['too much text', ' '.repeat(2 * 1024 * 1024 + 1), ['null too-large']],
  ])('refuses %s', (_name, xml, faults) => {
    expect(read(xml).faults).toEqual(faults);
  });

  it.each([
    ['curly quotes', '<a v=“x y” w="2" />', 'curly-quotes', 'x y'],
    ['a curly closing quote', '<a v="x y” w="2" />', 'curly-quotes', 'x y'],
    ['a last curly closing quote', '<a w="2" v="x y” />', 'curly-quotes', 'x y'],
    ['no quotes', '<a w="2" v=x/>', 'missing-quote', 'x'],
    ['no opening quote', '<a v=x" w="2" />', 'missing-quote', 'x'],
    ['no closing quote', '<a v=">= w="2" />', 'missing-quote', '>='],
    ['no last closing quote', '<a w="2" v="x/>', 'missing-quote', 'x'],
    ['no space', '<a v="x"w="2" />', 'malformed-xml', 'x'],
    ['a quote inside', '<a v="a "b" c" w="2" />', 'malformed-xml', 'a "b" c'],
  ])('reports %s once, and reads on', (_name, xml, code, v) => {
    const { tags, faults } = read(`<r>\n${xml}\n<b z="3" />\n</r>`);
    expect(faults).toEqual([`2 ${code}`]);
    const values = tags.map((tag) =>
      Object.fromEntries(tag.attributes.map((a) => [a.name, a.value])),
    );
    expect(values).toEqual([{}, { v, w: '2' }, { z: '3' }]);
  });

  it('does not take a comparison for the end of a tag with a missing quote', () => {
    expect(read('<a v="x w=">=" />').faults).toEqual(['1 missing-quote']);
  });

  it('reports the first 100 faults by line, whichever pass finds them', () => {
    const { faults } = read(`<a>\n${'<b/>x\n'.repeat(300)}`);
    expect(faults).toHaveLength(100);
    expect([faults[0], faults[99]]).toEqual(['1 unclosed-tag', '100 stray-text']);
  });

  it('gives back any value that was escaped', () => {
    const escape = (text: string) => text.replace(/[&"]/g, (c) => `&#${c.charCodeAt(0)};`);
    const text = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }));
    fc.assert(
      fc.property(text, text, (v, w) => {
        const { tags, errors } = read(Buffer.from(`<a v="${escape(v)}" w="${escape(w)}"/>`));
        expect(errors).toEqual([]);
        expect(tags[0].attributes.map(({ value }) => value)).toEqual([v, w]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('gives tags or errors for any soup of markup or bytes', () => {
    const pieces =
      '<a <A <é </a> </ < > /> / = v= V=" " \' “ ” & &# &#x ; 1 x <!-- --> <? ?> <![CDATA[ ]]> <!DOCTYPE <!ATTLIST [ ] \n \0 \uD800 🔥 \u1680 \uFEFF';
    const soup = fc.string({
      unit: fc.constantFrom(...pieces.split(' '), ' '),
      maxLength: 30,
      size: 'max',
    });
    fc.assert(
      fc.property(fc.oneof(soup, soup, fc.uint8Array()), (source) => {
        const { tags, errors } = read(source);
        expect(tags.length + errors.length).toBeGreaterThan(0);
        for (const { message } of errors) expect(message).not.toMatch(/\0|\p{Cs}/u);
      }),
      { seed: 2, numRuns: 3000 },
    );
  });
});
