import { readFileSync } from 'node:fs';
import { DataSource } from 'typeorm';
import { useApp } from '../support/app.js';

const server = useApp();

test('the migrations make exactly the schema that the entities describe', async () => {
  const { upQueries } = await server.app.get(DataSource).driver.createSchemaBuilder().log();
  expect(upQueries.map(({ query }) => query)).toEqual([]);
});

test('openapi.json is the contract that is served (npm run contract rewrites it)', async () => {
  const committed = JSON.parse(readFileSync('openapi.json', 'utf8'));
  expect((await server.api.get('/openapi.json')).body).toEqual(committed);
});
