import { readFileSync } from 'node:fs';
import { type Game, loadWorld } from '../../../src/games/rpg/rules/index.js';
import { careful, reckless, sleepy } from './dungeon-players.js';
import { seededDie } from './worlds.js';

const dungeon = loadWorld(readFileSync('examples/dungeon.xml'));

function play(player: (game: Game) => string, seed: number) {
  const game = dungeon.start({ die: seededDie(seed) });
  let actions = 0;
  for (; !game.outcome && actions < 1000; actions++) game.run(player(game));
  return { outcome: game.outcome, values: game.values, actions };
}

describe('the dungeon', () => {
  it('has no warnings, and a label on every action', () => {
    expect(dungeon.warnings).toEqual([]);
    expect(dungeon.actions.filter(({ label }) => !label)).toEqual([]);
  });

  it('is won by a careful player, who shops and levels up on the way', () => {
    const { outcome, values, actions } = play(careful, 1);
    expect(outcome).toBe('won');
    expect(values).toMatchObject({ Foe: 'Drowned Abbot', FoeHealth: 0, Armour: 2 });
    expect(values.Level).toBeGreaterThanOrEqual(4);
    expect(actions).toBeGreaterThan(60);
  });

  it('is lost in a fight, and by sleeping through the flood', () => {
    expect(play(reckless, 1)).toMatchObject({ outcome: 'lost', values: { Health: 0 } });
    expect(play(sleepy, 1)).toMatchObject({ outcome: 'lost', values: { Nights: 0 } });
  });

  it('never fails an action or strands a player who picks at random', () => {
    for (let seed = 0; seed < 200; seed++) {
      const die = seededDie(seed + 1000);
      const random = ({ availableActions: ids }: Game) => ids[die(ids.length) - 1];
      expect(play(random, seed).outcome).not.toBeNull();
    }
  });
});
