import { useApp } from '../support/app.js';
import {
  connect,
  playDrones,
  playPig,
  playRpg,
  playSnakes,
  refusalOfOnePlayer,
} from '../client/frontend.js';

const server = useApp();
const api = () => connect(server.api.url);

test('it plays Pig', async () => {
  expect(await playPig(api())).toEqual([
    '0 rolls 1: bust',
    '1 rolls 6: scored',
    '1 rolls 5: scored',
    '1 banks 11',
    'won by 1',
  ]);
});

test('it plays Game of Drones', async () => {
  expect(await playDrones(api())).toEqual([
    'game-created',
    'Bo sits at 1',
    'game-started',
    '1 picks',
    '0 picks',
    'Rock against Paper',
    'won by 1',
  ]);
});

test('it plays Snakes and Ladders', async () => {
  expect(await playSnakes(api())).toEqual([
    '0 goes to 15 by ladder',
    '1 goes to 9 by foot',
    '0 goes to 20 by foot',
    'won by 0',
  ]);
});

test('it uploads a world and plays it', async () => {
  const world = `<Element Id="Gold" Value="0">
    <Action Id="Dig"><Setter Target="Gold" Operation="+" Roll="d6+1" /></Action>
    <Trigger Target="Gold" Comparison=">" Value="0"><Say Text="Rich!" /><End Outcome="won" /></Trigger>
  </Element>`;
  expect(await playRpg(api(), world)).toEqual([
    'Dig',
    'rolls 5',
    'Gold is 5.0',
    'line 3 fires',
    'Rich!',
    'won by 0',
  ]);
});

test('it reads a refusal', async () => {
  expect(await refusalOfOnePlayer(api())).toEqual([['invalid-request', 'players']]);
});
