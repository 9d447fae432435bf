import { type PigOptions, pigOptions, pigRules } from '../../../src/games/pig/rules/pig-rules.js';
import type { PigVariantId } from '../../../src/games/pig/rules/variants/index.js';
import { people, playFrom, rejectionOf, scripted, Table } from '../support/table.js';

const rulesOf = (options: Partial<PigOptions> = {}) => pigRules(pigOptions(options));
const position = (score: number, turnTotal: number) => ({
  turnSeat: 0,
  scores: [score, 7, 9],
  turnTotal,
});
const players = people(3);

describe('a roll, on a score of 30 and a turn total of 10', () => {
  test.each<[PigVariantId, string, number[], string, number, number]>([
    ['standard', 'a 1 busts', [1], 'bust', 0, 30],
    ['standard', 'a 2 is added', [2], 'scored', 2, 30],
    ['standard', 'a 6 is added', [6], 'scored', 6, 30],
    ['two-dice', 'a first 1 busts', [1, 5], 'bust', 0, 30],
    ['two-dice', 'a second 1 busts', [5, 1], 'bust', 0, 30],
    ['two-dice', 'two 1s wipe the score', [1, 1], 'wiped', 0, 0],
    ['two-dice', 'the sum is added', [3, 5], 'scored', 8, 30],
    ['two-dice', 'a double is only its sum', [6, 6], 'scored', 12, 30],
    ['big-pig', 'one 1 busts', [6, 1], 'bust', 0, 30],
    ['big-pig', 'two 1s add 25', [1, 1], 'scored', 25, 30],
    ['big-pig', 'two 2s add 8', [2, 2], 'scored', 8, 30],
    ['big-pig', 'two 6s add 24', [6, 6], 'scored', 24, 30],
    ['big-pig', 'the sum is added', [3, 5], 'scored', 8, 30],
  ])('%s: %s', (variant, _, faces, outcome, points, score) => {
    const after = playFrom(
      rulesOf({ variant }),
      position(30, 10),
      players,
      { type: 'roll' },
      faces,
    );
    const roll = { index: 0, sides: 6, faces, entropy: '' };
    expect(after.events).toEqual([{ type: 'rolled', seat: 0, roll, outcome, points }]);
    expect(after.state).toEqual(
      outcome === 'scored' ? position(score, 10 + points) : { ...position(score, 0), turnSeat: 1 },
    );
  });
});

describe('a Hog roll, on a score of 90', () => {
  test.each([
    ['banks its sum', [2, 3, 4], ['rolled', 'banked'], 99, null],
    ['wins at the target', [5, 5], ['rolled', 'banked'], 100, 0],
    ['busts on any 1', [6, 6, 1], ['rolled'], 90, null],
    ['wipes nothing on two 1s', [1, 1], ['rolled'], 90, null],
  ])('%s', (_, faces, types, score, winnerSeat) => {
    const move = { type: 'roll', diceCount: faces.length } as const;
    const after = playFrom(rulesOf({ variant: 'hog' }), position(90, 0), players, move, faces);
    expect(after.events.map((event) => event.type)).toEqual(types);
    expect(after.state).toEqual({ ...position(score, 0), turnSeat: 1 });
    expect(after.outcome?.winnerSeat ?? null).toBe(winnerSeat);
  });
});

describe('a hold', () => {
  test.each([
    ['banks, and passes the turn', 9, null],
    ['wins at the target', 10, { winnerSeat: 0, endReason: 'won' }],
    ['wins past the target', 15, { winnerSeat: 0, endReason: 'won' }],
  ])('%s', (_, points, outcome) => {
    expect(playFrom(rulesOf(), position(90, points), players, { type: 'hold' })).toEqual({
      events: [{ type: 'banked', seat: 0, points, score: 90 + points }],
      state: { ...position(90 + points, 0), turnSeat: 1 },
      outcome,
    });
  });

  test('is needed to win', () => {
    expect(playFrom(rulesOf(), position(99, 0), players, { type: 'roll' }, [6]).outcome).toBeNull();
  });

  test('by the last seat passes to the first', () => {
    const last = { ...position(0, 5), turnSeat: 2 };
    expect(playFrom(rulesOf(), last, players, { type: 'hold' }).state.turnSeat).toBe(0);
  });

  test.each<[PigVariantId, RegExp]>([
    ['standard', /turn total of 0/],
    ['hog', /Hog has no hold/],
  ])('at the start of a %s turn is illegal', (variant, message) => {
    const hold = () => playFrom(rulesOf({ variant }), position(5, 0), players, { type: 'hold' });
    expect(rejectionOf(hold)).toMatchObject({
      code: 'illegal-move',
      message: expect.stringMatching(message),
    });
  });
});

test.each<[Partial<PigOptions>, number | undefined]>([
  [{ variant: 'standard' }, 1],
  [{ variant: 'hog' }, undefined],
  [{ variant: 'hog' }, 0],
  [{ variant: 'hog' }, 1.5],
  [{ variant: 'hog' }, 26],
  [{ variant: 'hog', maxDice: 3 }, 4],
])('%j refuses a diceCount of %s', (options, diceCount) => {
  const roll = () =>
    playFrom(rulesOf(options), position(0, 0), players, { type: 'roll', diceCount });
  expect(rejectionOf(roll)).toMatchObject({
    code: 'invalid-request',
    errors: [{ field: 'diceCount' }],
  });
});

test.each([
  ['in turn passes it on and loses the turn total', 0, [1], 0],
  ['out of turn changes neither', 1, [0], 5],
])('leaving %s', async (_, seat, waitingOn, turnTotal) => {
  const table = await Table.create({ rules: rulesOf() }, players, scripted(5));
  await table.move(0, { type: 'roll' });
  await table.resign(seat);
  expect(table.waitingOn).toEqual(waitingOn);
  expect(table.view).toMatchObject({ scores: [0, 0, 0], turnTotal });
});

test.each([
  ['before the first roll', 0, true, ['roll']],
  ['with something to bank', 4, true, ['roll', 'hold']],
  ['when the game is not being played', 4, false, []],
])('the view %s', (_, turnTotal, playing, legalMoves) => {
  expect(rulesOf().view(position(3, turnTotal), playing)).toEqual({
    variant: 'standard',
    targetScore: 100,
    maxDice: null,
    scores: [3, 7, 9],
    turnTotal,
    legalMoves,
  });
});

test('only a variant with a choice of dice has maxDice', () => {
  expect(pigOptions({ variant: 'hog' })).toEqual({ variant: 'hog', targetScore: 100, maxDice: 25 });
  expect(pigOptions({ maxDice: null }).maxDice).toBeNull();
  expect(rejectionOf(() => pigOptions({ maxDice: 2 })).errors).toMatchObject([
    { field: 'maxDice' },
  ]);
});
