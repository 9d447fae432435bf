import { bodyOf } from '../../support/api.js';

/** Touches everything that a package or an image could have left out. */
export async function expectWholeProduct(api) {
  const page = bodyOf(await api.get('/'));
  const script = /<script[^>]* src="\.?(\/assets\/[^"]+)"/.exec(page)[1];
  expect((await api.get(script)).headers.get('content-type')).toMatch(/javascript/);
  expect(bodyOf(await api.get('/docs'))).toContain('swagger-ui');
  expect((await api.get('/docs/swagger-ui-bundle.js')).status).toBe(200);

  const pig = await api.createGame('pig', { targetScore: 10, dice: { script: [6, 6] } });
  await pig.play('roll');
  await pig.play('roll');
  expect((await pig.play('hold')).game).toMatchObject({ status: 'finished', scores: [12, 0] });

  // A worker thread with a WebAssembly solver, and a world that is read from examples/.
  const analysis = bodyOf(await api.get('/v1/drones/rulesets/classic/analysis'));
  expect(analysis.drawProbability).toBeCloseTo(1 / 3);
  const rpg = await api.createGame('rpg', { worldId: 'village' });
  expect((await rpg.play('actions', { actionId: 'HelpFarmer' })).game.values.Rank).toBe(2);
}
