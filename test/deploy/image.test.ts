import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../../scripts/postgres.js';
import { query } from '../support/database.js';
import { useScratch } from '../support/scratch.js';
import { listening, spawnProgram } from '../support/server-process.js';
import { composeConfig } from './support/compose.js';
import { isInBuildContext, replayDockerfile } from './support/dockerfile.js';
import { usePostgres } from './support/postgres.js';
import { BUILD_LIMIT_MS, ROOT } from './support/run.js';
import { expectWholeProduct } from './support/smoke.js';

const NOBODY = 65_534;

const scratch = useScratch();
const postgres = usePostgres();
let image;

beforeAll(async () => {
  const folder = scratch.folder();
  chmodSync(folder, 0o755);
  image = await replayDockerfile(folder);
}, BUILD_LIMIT_MS);

/** As the image's user would: not root, and not the owner of its files. */
function inContainer([program, ...args], env = {}) {
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const options = { cwd: image.cwd, ...user };
  return scratch.keep(spawnProgram(program, args, { ...image.env, ...env }, options));
}

/** The user, password and database of compose's Postgres, on the test's server. */
async function createLogin({ POSTGRES_USER, POSTGRES_PASSWORD, POSTGRES_DB }) {
  const { url, folder } = postgres.server;
  await query(url, `CREATE USER ${POSTGRES_USER} PASSWORD '${POSTGRES_PASSWORD}'`);
  await query(url, `CREATE DATABASE ${POSTGRES_DB} OWNER ${POSTGRES_USER}`);
  const rules = 'host all postgres all trust\nhost all all all scram-sha-256\n';
  writeFileSync(join(folder, 'pg_hba.conf'), rules);
  await query(url, 'SELECT pg_reload_conf()');
}

// .ci/install-tools provides that Node. Elsewhere the replay runs on whichever is installed.
(process.env.CI ? test : test.skip)('the replay runs on the Node that the image names', () => {
  expect(image.base).toMatch(new RegExp(`^node:${parseInt(process.versions.node)}-`));
});

test('the image is not run as root, and listens where the proxy looks', () => {
  expect(image).toMatchObject({
    user: 'node',
    port: '3000',
    env: { HOST: '0.0.0.0', PORT: '3000' },
  });
});

test('the image holds no dev dependency and no source', () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  const forDevelopment = Object.keys(packages).filter((path) => packages[path].dev);
  expect(forDevelopment).toContain('node_modules/jest');
  const unwanted = [...forDevelopment, 'src', 'web/src'];
  expect(unwanted.filter((path) => existsSync(join(image.cwd, path)))).toEqual([]);
});

test('secrets and data stay out of the build context', () => {
  const paths = ['.env', '.parlour/admin-key', 'games.jsonl', '.git/config', 'src/main.ts'];
  expect(paths.filter(isInBuildContext)).toEqual(['src/main.ts']);
});

test('without DATABASE_URL it refuses to start', async () => {
  const container = inContainer([...image.entryPoint, ...image.command]);
  expect(await container.exited).toBe(1);
  expect(container.output).toMatch(/^parlour: DATABASE_URL must be set/);
});

test('with compose’s settings it serves everything, and its health check follows the database', async () => {
  const { services } = await composeConfig({ env: { POSTGRES_PASSWORD: 'p@ss/w#rd:%' } });
  await createLogin(services.postgres.environment);
  const { DATABASE_URL } = services.api.environment;
  const env = {
    ...services.api.environment,
    DATABASE_URL: DATABASE_URL.replace('@postgres:5432', `@127.0.0.1:${postgres.server.port}`),
    HOST: '127.0.0.1',
    PORT: String(await freePort()),
  };
  const health = () => inContainer(image.healthCheck, env).exited;
  expect(await health()).toBe(1);

  const server = await listening(inContainer([...image.entryPoint, ...image.command], env));
  await expectWholeProduct(server.api);
  expect(await health()).toBe(0);
  expect(server.output).toContain('ADMIN_KEY is not set, so nobody is admin');

  await postgres.server.crash();
  expect(await health()).toBe(1);
  expect(await server.stop()).toBe(0);
  expect(() =>
    server.output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).not.toThrow();
}, 120_000);
