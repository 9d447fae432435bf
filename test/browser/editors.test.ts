import { readFileSync } from 'node:fs';
import { ADMIN_KEY, bodyOf } from '../support/api.js';
import {
  button,
  chooseFile,
  enterNames,
  expectTexts,
  field,
  heading,
  link,
  review,
  useClient,
} from './client.js';

const client = useClient();
const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url));

describe('the rules editor', () => {
  async function start(page) {
    await link(page, 'Start').click();
    await enterNames(page, 'Ada', 'Bo');
    await button(page, 'Play').click();
  }

  async function playRound(page, round, first, second) {
    await heading(page, `Round ${round}`).waitFor();
    await heading(page, 'Ada, pick your move').waitFor();
    await button(page, first).click();
    await heading(page, 'Bo, pick your move').waitFor();
    await button(page, second).click();
  }

  test('the editor adds a move, shows the best mix, and keeps the rules for the next game', async () => {
    const page = await client.open('#/drones/rules');
    const kill = (killer, victim) =>
      field(page.getByRole('group', { name: `${killer} kills` }), victim);
    await field(page, 'New move').fill('Well');
    await button(page, 'Add').click();
    await kill('Well', 'Rock').check();
    await kill('Well', 'Scissors').check();
    await kill('Well', 'Paper').check();
    await kill('Paper', 'Well').check();
    expect(await kill('Well', 'Paper').isChecked()).toBe(false);
    await review(page, 'drones-rules-draft');
    await button(page, 'Save these rules').click();
    await page.getByText('Rock 0%, Paper 33.3%, Scissors 33.3%, Well 33.3%').waitFor();
    await page.getByRole('img', { name: 'Well kills Rock and Scissors.' }).waitFor();
    await review(page, 'drones-rules');

    await link(page, 'Done').click();
    await page.reload();
    await start(page);
    await playRound(page, 1, 'Rock', 'Well');
    await expectTexts(page.locator('aside tbody tr'), ['1 Bo Well kills Rock']);
  });

  test('takes rules from an XML file, and with the admin key makes them the default', async () => {
    const page = await client.open('#/drones/rules');
    await chooseFile(
      page,
      'Load an XML file',
      'bad.xml',
      '<moves>\n<Fire kills="Gras"/><Grass/></moves>',
    );
    await page.getByRole('alert').getByText('Gras').waitFor();
    await chooseFile(page, 'Load an XML file', 'Elements.xml', example('elements-ruleset.xml'));
    await page.getByText('Your next game uses Elements.').waitFor();

    await page.getByText('Make these the default for everyone').click();
    await field(page, 'Admin key').fill('not-the-admin-key');
    await button(page, 'Set default').click();
    const path = '/v1/drones/default-ruleset';
    const setClassic = (token) => client.api.send('PUT', path, { rulesetId: 'classic' }, { token });
    await expectTexts(page.getByRole('alert'), [(await setClassic('wrong')).body.detail]);
    await field(page, 'Admin key').fill(ADMIN_KEY);
    await button(page, 'Set default').click();
    await page.getByText('These rules are now the default.').waitFor();
    await review(page, 'drones-default');
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain(ADMIN_KEY);

    const stranger = await client.open('#/drones');
    await stranger.getByText('Rules: Elements').waitFor();
    bodyOf(await setClassic(ADMIN_KEY));
  });
});

describe('the world editor', () => {
  const editorOf = (page) => page.getByRole('textbox', { name: 'World XML' });
  const world = (target) => `<Element Id="Café">
  <Element Id="Fame" Value="0" />
  <Element Id="Rank" Value="1" />
  <Action Id="Help" Label="Help the farmer">
    <Setter Target="${target}" Operation="+" Value="10" />
    <Say Text="Your fame is {Fame}." />
  </Action>
  <Trigger Target="Fame" Comparison=">=" Value="20"><End Outcome="won" /></Trigger>
  <Trigger Target="Fame" Comparison="==" Value="10"><Setter Target="Rank" Operation="=" Value="2" /></Trigger>
</Element>`;

  test('loading a sample over a draft can be undone', async () => {
    const page = await client.open('#/rpg');
    await editorOf(page).fill(world('Fame'));
    await button(page, 'Dungeon').click();
    await editorOf(page).getByText('The Drowned Bell').waitFor();
    await editorOf(page).press('ControlOrMeta+z');
    await editorOf(page).getByText('Café').waitFor();
  });
});
