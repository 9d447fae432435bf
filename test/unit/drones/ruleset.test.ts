import { readFileSync } from 'node:fs';
import { BUILT_IN_RULESETS } from '../../../src/games/drones/rules/built-in-rulesets.js';
import { checkRuleset, rulesetFromJson } from '../../../src/games/drones/rules/ruleset.js';

const move = (name: string, ...kills: string[]) => ({ name, kills });
const ring = (size: number) =>
  Array.from({ length: size }, (_, i) => move(`m${i}`, `m${(i + 1) % size}`));

test.each([
  ...BUILT_IN_RULESETS,
  { name: 'the largest', moves: ring(128) },
  JSON.parse(readFileSync('examples/well-ruleset.json', 'utf8')),
])('$name passes as it is', ({ moves }) => {
  expect(rulesetFromJson(moves)).toEqual({ value: moves, errors: [], warnings: [] });
});

test('victims take the spelling of their definition, once each', () => {
  const moves = [
    move(' Black   hole', 'SUN', 'sun', '__PROTO__'),
    { name: 'Sun' },
    move('__proto__'),
  ];
  expect(rulesetFromJson(moves).value).toEqual([
    move('Black hole', 'Sun', '__proto__'),
    move('Sun'),
    move('__proto__'),
  ]);
});

test('a move that nothing kills is a warning', () => {
  expect(rulesetFromJson([move('Gun', 'Knife'), move('Knife')])).toMatchObject({
    value: [{ name: 'Gun' }, { name: 'Knife' }],
    warnings: [{ code: 'unbeaten-move', field: 'moves[0].name' }],
  });
});

test.each([
  ['no moves', [], 'too-few-moves', 'moves', /not 0/],
  ['129 moves', ring(129), 'too-many-moves', 'moves', /2 to 128/],
  ['no kill', [move('A'), move('B')], 'no-kills', 'moves', /draw/],
  ['an empty name', [move(' ', 'B'), move('B')], 'invalid-name', 'moves[0].name', /empty/],
  ['a comma', [move('A', 'B,C'), move('B,C')], 'invalid-name', 'moves[1].name', /comma/],
  ['a semicolon', [move('A;', 'B'), move('B')], 'invalid-name', 'moves[0].name', /semicolon/],
  ['a long name', [move('A'.repeat(41), 'B'), move('B')], 'invalid-name', 'moves[0].name', /40/],
  ['a repeat', [move('A', 'B'), move('B'), move('b')], 'duplicate-move', 'moves[2].name', /twice/],
  [
    'a typo',
    [move('Rock'), move('B', 'Rokc')],
    'unknown-victim',
    'moves[1].kills[0]',
    /mean "Rock"/,
  ],
  [
    'a stranger',
    [move('A', 'B', 'Zed'), move('B')],
    'unknown-victim',
    'moves[0].kills[1]',
    /Define/,
  ],
  ['a self-kill', [move('A', 'a'), move('B')], 'self-kill', 'moves[0].kills[0]', /itself/],
  [
    'a mutual kill',
    [move('A', 'B'), move('B', 'A', 'a')],
    'mutual-kill',
    'moves[1].kills[0]',
    /each other/,
  ],
])('%s is refused', (_, moves, code, field, message) => {
  expect(rulesetFromJson(moves)).toMatchObject({
    value: null,
    errors: [{ code, field, line: null, message: expect.stringMatching(message) }],
  });
});

test('every fault is reported at once, on its own line', () => {
  const on = (line: number, name: string) => ({ name, line, field: null });
  const { errors } = checkRuleset([{ ...on(2, 'A;'), kills: [on(3, 'a;'), on(4, 'Ghost')] }]);
  expect(errors.map(({ code, line }) => [code, line])).toEqual([
    ['too-few-moves', null],
    ['invalid-name', 2],
    ['self-kill', 3],
    ['unknown-victim', 4],
  ]);
});

test('at most 100 errors and 100 warnings are reported', () => {
  const { errors, warnings } = rulesetFromJson(ring(128).map(({ name }) => move(name, 'Ghost')));
  expect([errors.length, warnings.length]).toEqual([100, 100]);
});
