import { loadWorld } from '../../../src/games/rpg/rules/index.js';
import { action, BECOMES, element, ONCE, refusal, say, set, trigger, world } from './worlds.js';

const XML = world(
  element('Gold', 0, 'Max="50"') + element('Mood', 'calm'),
  action('Dig', [set('Gold + ~d6'), set('Mood = greedy')]),
  action('Pray', [say('Amen.')], ONCE),
  trigger('Gold > 0', [say('Rich!')], BECOMES),
  trigger('Gold > 0', [say('First!')], ONCE),
);
const options = { die: () => 4 };

function played() {
  const game = loadWorld(XML).start(options);
  game.run('Dig');
  game.run('Pray');
  return game;
}

describe('the library', () => {
  it('lists the errors of a world that it cannot load', () => {
    expect(refusal(() => loadWorld('\n<Element />'))).toMatchObject({
      code: 'invalid-world',
      message: expect.stringContaining('line 2: <Element> needs the attribute Id'),
      errors: [{ code: 'missing-attribute', line: 2 }],
    });
    expect(() => loadWorld(undefined as never)).toThrow('A world is XML');
  });

  it('keeps games apart, and its bookkeeping out of events', () => {
    const loaded = loadWorld(XML);
    expect(loaded.start().run('Dig')[0]).toEqual({ type: 'action-run', actionId: 'Dig' });
    expect(loaded.start().value('gold')).toBe(0);
    expect(refusal(() => loaded.start().value('Silver')).code).toBe('unknown-reference');
  });

  it('refuses a face that the die lacks', () => {
    const game = loadWorld(XML).start({ die: () => 0 });
    expect(() => game.run('Dig')).toThrow('die(6) gave 0');
  });

  it('saves in a form that later versions must still read', () => {
    expect(played().save()).toEqual({
      format: 'parlour-rpg/1',
      world: '0fee37834bede09f',
      rolls: 1,
      state: {
        values: [
          ['Gold', 4],
          ['Mood', 'greedy'],
        ],
        spentActions: ['Pray'],
        spentTriggers: [1],
        flippedTriggers: [0],
        outcome: null,
      },
    });
  });

  it('restores a game, also after the layout and the prose were edited', () => {
    const game = played();
    const edited = loadWorld(`<!-- Second draft -->\n${XML.replace('Amen.', 'So be it.')}`);
    const restored = edited.restore(JSON.stringify(game.save()), options);
    expect(restored.availableActions).toEqual(['Dig']);
    expect(restored.run('Dig')).toEqual(game.run('Dig'));
  });

  it('restores a save that 1.0.0 made of a world with &#10;', () => {
    const shop = loadWorld(
      '<Element Id="Shop" Label="A&#10;  B" Value="a&#10;  b"><Action Id="Look" Once="true"><Say Text="Shop:&#10;  1. sword" /></Action></Element>',
    );
    const saved = { ...shop.start().save(), world: '72b78fa9cd622cb0' };
    expect(shop.restore(saved).run('Look')[1]).toEqual({ type: 'said', text: 'Shop:\n  1. sword' });
    expect(shop.warnings).toEqual([]);
  });

  it('restores a save that 1.0.0 made of a file that it took for UTF-8', () => {
    const xml =
      '<?xml version="1.0" encoding="ISO-8859-1"?><Element Id="Plank"><Action Id="Saw"><Setter Target="Plank" Operation="=" Value="2×½" /></Action></Element>';
    const saved = {
      format: 'parlour-rpg/1',
      world: 'b4a47667fdbc963e',
      rolls: 0,
      state: {
        values: [['Plank', '2\u05FD']],
        spentActions: [],
        spentTriggers: [],
        flippedTriggers: [],
        outcome: null,
      },
    };
    expect(loadWorld(Buffer.from(xml, 'latin1')).restore(saved).save()).toEqual(saved);
  });

  it('refuses a save from other rules', () => {
    const other = loadWorld(XML.replace('d6', 'd8'));
    expect(refusal(() => other.restore(played().save())).message).toContain('another world');
  });

  it.each([
    ['"format"', '"f"', 'not a save'],
    ['}}', '', 'not JSON'],
    ['"rolls":1', '"rolls":-1', 'rolls'],
    ['"state"', '"s"', 'values is not a list'],
    ['"Gold"', '"Silver"', 'values[0]'],
    ['"Gold",4', '"Gold",51', 'values[0]'],
    ['"Gold",4', '"Gold",{}', 'values[0]'],
    ['"greedy"', '"sad"', 'values[1]'],
    ['"Mood"', '"Gold"', 'twice'],
    ['"Pray"', '"Dig"', 'spentActions[0]'],
    ['[1]', '[7]', 'spentTriggers[0]'],
    ['[0]', '[1]', 'flippedTriggers[0]'],
    ['null', '"drawn"', 'outcome'],
  ])('refuses a save with %s turned into %s', (from, to, words) => {
    const damaged = JSON.stringify(played().save()).replace(from, to);
    expect(refusal(() => loadWorld(XML).restore(damaged))).toMatchObject({
      code: 'invalid-save',
      message: expect.stringContaining(words),
    });
  });
});
