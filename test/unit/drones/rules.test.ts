import { BUILT_IN_RULESETS } from '../../../src/games/drones/rules/built-in-rulesets.js';
import { type Drones, dronesRules } from '../../../src/games/drones/rules/drones-rules.js';
import { people, Table } from '../support/table.js';

function start(rulesetId = 'classic', winsNeeded = 3) {
  const { moves } = BUILT_IN_RULESETS.find(({ id }) => id === rulesetId)!;
  return Table.create({ rules: dronesRules({ moves, winsNeeded }) }, people(2));
}

async function playRound(table: Table<Drones>, first: string, second: string) {
  await table.move(0, { move: first });
  return (await table.move(1, { move: second })).events;
}

test.each([
  ['classic', 'Paper', 'Rock', 0],
  ['classic', 'Rock', 'Scissors', 0],
  ['classic', 'Paper', 'Scissors', 1],
  ['classic', 'Rock', 'Rock', null],
  ['extended', 'Paper', 'Rock', 0],
  ['extended', 'Rock', 'Scissors', 0],
  ['extended', 'Scissors', 'String', 0],
  ['extended', 'String', 'Dog', 0],
  ['extended', 'Paper', 'Dog', 1],
  ['extended', 'Scissors', 'Paper', null],
  ['lizard-spock', 'Lizard', 'Spock', 0],
  ['lizard-spock', 'Spock', 'Scissors', 0],
  ['lizard-spock', 'Lizard', 'Rock', 1],
  ['lizard-spock', 'Spock', 'Paper', 1],
])('%s: %s against %s goes to %s', async (rulesetId, first, second, winnerSeat) => {
  const table = await start(rulesetId);
  const round = { round: 1, picks: [first, second], winnerSeat };
  expect(await playRound(table, first, second)).toEqual([
    { type: 'move-locked', seat: 1, hidden: { move: second } },
    { type: 'round-finished', ...round },
  ]);
  expect(table.view).toMatchObject({
    round: 2,
    wins: [Number(winnerSeat === 0), Number(winnerSeat === 1)],
    rounds: [round],
  });
  expect(table.waitingOn).toEqual([0, 1]);
});

test('either seat may pick first, in any spelling, and the view does not change', async () => {
  const table = await start();
  await table.move(1, { move: '  rOCK ' });
  expect(table.waitingOn).toEqual([0]);
  expect(table.view).toEqual({
    winsNeeded: 3,
    moveNames: ['Rock', 'Paper', 'Scissors'],
    round: 1,
    wins: [0, 0],
    rounds: [],
  });
  await table.move(0, { move: 'paper' });
  expect(table.view.rounds).toEqual([{ round: 1, picks: ['Paper', 'Rock'], winnerSeat: 0 }]);
});

test('an unknown move is refused without naming any move', async () => {
  const table = await start();
  await table.move(0, { move: 'Rock' });
  await expect(table.move(1, { move: 'Rocks' })).rejects.toMatchObject({
    code: 'unknown-reference',
    message: expect.not.stringMatching(/rock|paper|scissors/i),
    errors: [{ field: 'move' }],
  });
});

test('the first to winsNeeded wins, and the game stays on that round', async () => {
  const table = await start('classic', 2);
  for (const pick of ['Paper', 'Rock', 'Scissors']) await playRound(table, 'Rock', pick);
  expect(table.match.status).toBe('active');
  await playRound(table, 'Rock', 'Paper');
  expect(table.match).toMatchObject({ winnerSeat: 1, endReason: 'won' });
  expect(table.view).toMatchObject({ round: 4, wins: [1, 2] });
});

test('a pick stays hidden when its round is never finished', async () => {
  const table = await start();
  await table.move(0, { move: 'Rock' });
  await table.resign(1);
  expect(table.view.rounds).toEqual([]);
});

test('a long game shows its latest 50 rounds, and its state stays small', async () => {
  const table = await start();
  for (let round = 1; round < 120; round++) await playRound(table, 'Rock', 'Rock');
  await playRound(table, 'Paper', 'Rock');
  const { rounds } = table.view;
  expect(rounds.map(({ round }) => round)).toEqual(Array.from({ length: 50 }, (_, i) => 71 + i));
  expect(rounds.at(-1)).toEqual({ round: 120, picks: ['Paper', 'Rock'], winnerSeat: 0 });
  expect(JSON.stringify(table.match.state).length).toBeLessThan(400);
});
