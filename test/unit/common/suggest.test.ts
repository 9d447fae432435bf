import { createSuggester } from '../../../src/common/suggest.js';

test.each([
  ['another letter case', ' ROCK', 'Rock'],
  ['a missing letter', 'Sissors', 'Scissors'],
  ['swapped letters', 'Rokc', 'Rock'],
  ['the nearer of two', 'Spoc', 'Spock'],
  ['the first of two equally near', 'Sock', 'Rock'],
  ['nothing near', 'Dynamite', null],
  ['a different single letter', 'y', null],
  ['nothing typed', '', null],
])('%s', (_, typed, meant) => {
  expect(createSuggester(['Rock', 'Scissors', 'Spock', 'X'])(typed)).toBe(meant);
});

test('candidates may be an iterator that runs only once', () => {
  const suggest = createSuggester(new Set(['Gold', 'Health']).values());
  expect([suggest('Gld'), suggest('Helth')]).toEqual(['Gold', 'Health']);
});

test('a spent budget ends the search, but not the answers that cost nothing', () => {
  const names = Array.from({ length: 5000 }, (_, i) => `name ${i} `.padEnd(100, 'x'));
  const typo = (i: number) => `${names[i].slice(0, -1)}y`;
  const suggest = createSuggester(names);
  expect(suggest(typo(4999))).toBe(names[4999]);

  for (let i = 0; i < 10; i++) suggest(`${i}`.repeat(100));
  expect(suggest(typo(0))).toBeNull();
  expect(suggest(typo(4999))).toBe(names[4999]);
  expect(suggest(names[7].toUpperCase())).toBe(names[7]);
});
