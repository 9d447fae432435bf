import { loadWorld, type RpgEvent } from '../../../src/games/rpg/rules/index.js';
import {
  action,
  BECOMES,
  element,
  end,
  need,
  ONCE,
  refusal,
  repeat,
  say,
  set,
  start,
  trigger,
  world,
} from './worlds.js';

const go = (...body: string[]) => action('Go', body);
const said = (events: RpgEvent[]) =>
  events.flatMap((e) => (e.type === 'said' ? e.text : [])).join(' ');
const ABC = element('A', 0) + element('B', 0) + element('C', 0);

describe('setters', () => {
  it.each([
    ['null counts as 0', element('A'), 'A + 2', 2],
    ['null becomes 0', element('A'), 'A = 0', 0],
    ['text is kept as typed', element('A', 1), 'A =  Two  words ', ' Two  words '],
    ['null can be copied', element('A', 1), 'A = @World', null],
    ['ValueFrom', element('A', 3), 'A * @A', 9],
    ['Min', element('A', 3, 'Min="0"'), 'A - 5', 0],
    ['Max', element('A', 3, 'Max="4.5"'), 'A = 9', 4.5],
    ['Max comes before the range', element('A', 1e15, 'Max="1000000000000000"'), 'A * 9', 1e15],
  ])('%s', (_name, definition, setter, value) => {
    const game = start(definition, go(set(setter)));
    game.run('Go');
    expect(game.value('A')).toBe(value);
  });

  it('tells what happened, in order', () => {
    const faces = [3, 5];
    const xml = world(
      ABC,
      go(set('A + ~2d6-1'), set('B = 0')),
      trigger('A > 0', [say('{{{ a }}}{World}!')]),
    );
    expect(
      loadWorld(xml)
        .start({ die: () => faces.shift()! })
        .run(' gO'),
    ).toEqual([
      { type: 'action-run', actionId: 'Go' },
      { type: 'dice-rolled', roll: { index: 0, sides: 6, faces: [3, 5], entropy: '' }, total: 7 },
      { type: 'value-changed', elementId: 'A', from: 0, to: 7 },
      { type: 'trigger-fired', target: 'A', line: 3 },
      { type: 'said', text: '{7}!' },
    ]);
  });

  it('joins wrapped lines of prose, and keeps a line break that was asked for', () => {
    expect(said(start(go(say('a \n    b&#10;c'))).run('Go'))).toBe('a b\nc');
  });

  it.each([
    ['Shop:&#10;  1. sword', 'Shop:\n  1. sword'],
    ['a&#xA;&#x0a;\tb\n  c', 'a\n\n\tb c'],
    ['a&#10;\n    b', 'a\nb'],
    ['🔥&amp;#10;\n  a&#10; b', '🔥&#10; a\n b'],
  ])('says %j as %j', (typed, text) => {
    expect(said(start(go(say(typed))).run('Go'))).toBe(text);
  });

  it('takes ids that objects already have', () => {
    const game = start(element('__proto__', 1), action('constructor', [set('__proto__ + 1')]));
    game.run('constructor');
    expect(JSON.stringify(game.values)).toBe('{"World":null,"__proto__":2}');
  });
});

describe('comparisons', () => {
  it.each([
    [1, '== 1.0', true],
    [1, '= 1', true],
    [1, '!= 1', false],
    [1, '< 1', false],
    [1, '<= 1', true],
    [1, '> 1', false],
    [1, '>= 1', true],
    [undefined, '== 0', true],
    [undefined, '< 1', true],
    [undefined, '== ', true],
    [undefined, '== x', false],
    ['', '== 0', false],
    ['x', '== x', true],
    ['x', '== X', false],
    ['x', '!= 0', true],
    ['x', '>= 0', false],
    ['x', '< 0', false],
  ])('%p %s is %p', (value, test, holds) => {
    const game = start(element('A', value), go(need(`A ${test}`), say('a')));
    expect(game.availableActions).toEqual(holds ? ['Go'] : []);
  });
});

describe('triggers', () => {
  const add = go(set('A + 1'));
  const tell = (condition: string, text: string, more = '') =>
    trigger(condition, [say(text)], more);

  // What is said by each of three runs of Go.
  it.each([
    ['fire on every change for which they hold', [add, tell('A >= 2', '{A}')], ['', '2', '3']],
    [
      'never fire on load or without a change',
      [go(set('A = 0')), tell('A == 0', 'x')],
      ['', '', ''],
    ],
    [
      'miss a change that is undone',
      [go(set('A + 1'), set('A - 1')), tell('A >= 0', 'x')],
      ['', '', ''],
    ],
    [
      'go by the order first written, then by file order',
      [
        go(set('B + 0'), set('A = 1'), set('B = 1')),
        tell('A > 0', 'a'),
        tell('B > 0', 'b1'),
        tell('B > 0', 'b2'),
      ],
      ['b1 b2 a', '', ''],
    ],
    [
      'cascade breadth first',
      [
        go(set('A = 1'), set('B = 1')),
        trigger('A > 0', [set('C = 1')]),
        tell('C > 0', 'c'),
        tell('B > 0', 'b'),
      ],
      ['b c', '', ''],
    ],
    [
      'queue a waiting element once',
      [go(set('A + 1'), set('B + 1')), trigger('A > 0', [set('B + 1')]), tell('B > 0', '{B}')],
      ['2', '4', '6'],
    ],
    [
      'test the value at that moment',
      [add, trigger('A == 1', [set('A = 0')]), tell('A == 1', 'late'), tell('A == 0', 'zero')],
      ['zero zero', 'zero zero', 'zero zero'],
    ],
    ['watch ValueFrom', [add, tell('B < @A', 'x')], ['x', 'x', 'x']],
    ['fire once when they watch an element twice', [add, tell('A == @A', 'x')], ['x', 'x', 'x']],
    ['obey a Require', [add, trigger('A > 0', [say('x'), need('A != 2')])], ['x', '', 'x']],
    ['do not watch a Require', [add, trigger('B == 0', [need('A > 0'), say('x')])], ['', '', '']],
    ['with Once', [add, tell('A > 1', 'x', ONCE)], ['', 'x', '']],
    ['with becomes', [add, tell('A > 1', 'x', BECOMES)], ['', 'x', '']],
    ['with becomes, true at the start', [add, tell('A != 2', 'x', BECOMES)], ['', '', 'x']],
    [
      'with becomes, watch a Require',
      [add, trigger('B == 0', [need('A > 1'), say('x')], BECOMES)],
      ['', 'x', ''],
    ],
    [
      'with becomes, rearm within an action',
      [add, trigger('A > 0', [say('x'), set('A = 0')], BECOMES)],
      ['x', 'x', 'x'],
    ],
  ])('%s', (_name, parts, expected) => {
    const game = start(ABC, ...parts);
    expect(expected.map(() => said(game.run('Go')))).toEqual(expected);
  });

  it('run nothing after an End', () => {
    const ending = trigger('A > 0', [say('bye'), end('lost'), set('C = 1')]);
    const game = start(
      ABC,
      go(set('A = 1'), set('B = 1')),
      ending,
      tell('A > 0', 'a'),
      tell('B > 0', 'b'),
    );
    expect(said(game.run('Go'))).toBe('bye');
    expect(game).toMatchObject({ outcome: 'lost', availableActions: [], values: { C: 0 } });
    expect(refusal(() => game.run('Go')).code).toBe('game-finished');
  });
});

describe('refusals', () => {
  it.each([
    ['Byu', 'unknown-reference', 'no action "Byu"'],
    ['Buyy', 'unknown-reference', 'Did you mean "Buy"?'],
    ['Buy', 'illegal-move', 'the Require on line 2 needs A > B (0), and A is 0'],
    ['Pray', 'illegal-move', 'Once="true", and has already run'],
  ])('of %s', (actionId, code, words) => {
    const game = start(
      ABC,
      action('Buy', [need('A > @B'), say('a')]),
      action('Pray', [say('a')], ONCE),
    );
    game.run('Pray');
    expect(refusal(() => game.run(actionId))).toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  });

  const LONG = 'x'.repeat(10_000);
  const on = (...body: string[]) => trigger('A > 0', body);
  // The action is on line 2, and sets A to 1.
  it.each([
    [
      'arithmetic on text',
      [on(set('B = x'), set('B + 1'))],
      'text-arithmetic',
      [3],
      '"B" is the text "x"',
    ],
    [
      'arithmetic with text',
      [on(set('B = x'), set('C + @B'))],
      'text-arithmetic',
      [3],
      '"B" is the text',
    ],
    [
      'ordering on text',
      [on(set('B = x')), trigger('B > 0', [say('a')])],
      'text-ordering',
      [4],
      '"B"',
    ],
    ['division by null', [on(set('B / @World'))], 'division-by-zero', [3], '"World" is 0'],
    [
      'a number out of range',
      [on(set('B = 1000000000000000'), set('B + 10'))],
      'number-out-of-range',
      [3],
      '"B"',
    ],
    [
      'a loop, without its bystanders',
      [
        on(set('B + 1')),
        trigger('B > 0', [set('C + 1')]),
        trigger('C > 0', [say('a')]),
        trigger('B > 0', [set('A + 1')]),
      ],
      'trigger-loop',
      [3, 6],
      '5,000 events',
    ],
    [
      'too many steps',
      [
        on(
          repeat(100, () => set('B = 0')),
          set('A + 1'),
        ),
      ],
      'trigger-loop',
      [3],
      '100,000 steps',
    ],
    [
      'too many dice',
      [element('D', 1, 'Max="1"'), on(repeat(1000, () => set('D + ~100d2')))],
      'budget-exceeded',
      [4],
      '100,000 steps',
    ],
    [
      'too many blanks',
      [on(repeat(80, () => say('{World}'.repeat(1400))))],
      'budget-exceeded',
      [3],
      '100,000 steps',
    ],
    [
      'too many words',
      [element('T', LONG), on(say('{T}'.repeat(53)))],
      'budget-exceeded',
      [4],
      '512 KiB',
    ],
    [
      'too much text in values',
      [repeat(209, (i) => element(`T${i}`, '€'.repeat(3333))), on(set('B = @T0'))],
      'budget-exceeded',
      [4],
      '2 MiB',
    ],
  ])('%s fails the action, and changes nothing', (_name, parts, code, lines, words) => {
    const game = start(ABC, action('Go', [set('A = 1')], ONCE), ...parts);
    const before = game.save();
    expect(refusal(() => game.run('Go'))).toMatchObject({
      code: 'action-failed',
      message: expect.stringContaining(words),
      errors: lines.map((line) => ({ code, line })),
    });
    expect(game.save()).toEqual(before);
  });

  it('allows exactly 5,000 events', () => {
    const chatter = (count: number) => start(go(repeat(count, () => say('a'))));
    expect(chatter(4999).run('Go')).toHaveLength(5000);
    expect(refusal(() => chatter(5000).run('Go')).code).toBe('action-failed');
  });
});
