import { readFileSync } from 'node:fs';
import { rulesetFromXml } from '../../../src/games/drones/rules/ruleset-xml.js';

const CLEAN = `<moves>
  <fire kills="Forêt" />
  <forêt kills="Water" />
  <water kills="Fire, Black hole" />
  <move name="Black hole" />
</moves>`;

describe('a rule set in XML', () => {
  it.each([
    ['a clean file', CLEAN],
    ['semicolons and spare separators', CLEAN.replace('Fire, Black hole', ' fire;;black  HOLE, ')],
    ['a repeated tag', CLEAN.replace('Fire, Black hole"', 'Fire" /><WATER kills="Black hole"')],
    ['other letter case', CLEAN.replace('<moves', '<Moves').replace('move name', 'Move NAME')],
    ['a namespace prefix', CLEAN.replace(/<\/?/g, '$&g:').replace('>', ' xmlns:g="urn:g">')],
    ['a prefix on one move', CLEAN.replace('<fire', '<g:fire xmlns:g="urn:g"')],
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['Windows-1252', Buffer.from(CLEAN.replaceAll('\n', '\r\n'), 'latin1')],
  ])('reads %s', (_name, source) => {
    expect(rulesetFromXml(source)).toEqual({
      value: [
        { name: 'fire', kills: ['forêt'] },
        { name: 'forêt', kills: ['water'] },
        { name: 'water', kills: ['fire', 'Black hole'] },
        { name: 'Black hole', kills: [] },
      ],
      errors: [],
      warnings: [],
    });
  });

  it.each([
    ['<moves xmlns:g="urn:g"><g:a kills="b"/><b/></moves>', 'g:a'],
    ['<moves><سنگ\u200Cریزه kills="b"/><b/></moves>', 'سنگ\u200Cریزه'],
  ])('keeps the whole name in %s', (xml, name) => {
    expect(rulesetFromXml(xml).value?.[0]).toEqual({ name, kills: ['b'] });
  });

  it('gives each victim the line that names it', () => {
    const { errors } = rulesetFromXml('<moves><a kills="b"/>\n<A kills="c"/><d/></moves>');
    expect(errors).toMatchObject([
      { line: 1, message: expect.stringContaining('"b"') },
      { line: 2, message: expect.stringContaining('"c"') },
    ]);
  });

  it.each([
    ['another root', '<rules><a kills="b"/><b/></rules>', ['1 unknown-tag']],
    ['a second root', '<moves><a kills="b"/></moves>\n<moves><b/></moves>', ['2 misplaced-tag']],
    ['a move in a move', '<moves><a kills="b">\n<b/></a></moves>', ['2 misplaced-tag']],
    ['a missing slash', '<moves>\n<a kills="b">\n<b/></moves>', ['2 unclosed-tag']],
    ['a nameless move', '<moves><a kills="b"/><b/>\n<move/></moves>', ['2 missing-attribute']],
    ['two names', '<moves><a kills="b"/>\n<b name="c"/></moves>', ['2 unknown-attribute']],
    ['victims as text', '<moves><a kills="b"/>\n<b>a</b></moves>', ['2 stray-text']],
    [
      'faults of the XML and of the game together',
      '<moves>\n<a kills="c"/>\n<b kils="a"/>\n<d kills=“d”/></moves>',
      ['2 unknown-victim', '3 unknown-attribute', '4 curly-quotes', '4 self-kill'],
    ],
  ])('refuses %s', (_name, xml, faults) => {
    const { value, errors } = rulesetFromXml(xml);
    expect(value).toBeNull();
    expect(errors.map(({ line, code }) => `${line} ${code}`)).toEqual(faults);
  });

  it('loads the example', () => {
    const { value, warnings } = rulesetFromXml(readFileSync('examples/elements-ruleset.xml'));
    expect(value?.map(({ kills }) => kills.length)).toEqual([2, 2, 2, 2, 2]);
    expect(warnings).toEqual([]);
  });
});
