// Runs a command with TEST_DATABASE_URL pointing at a throwaway Postgres.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Postgres } from './postgres.js';

const [command, ...args] = process.argv.slice(2);
const postgres = await Postgres.create();
try {
  const env = { ...process.env, TEST_DATABASE_URL: postgres.url };
  const child = spawn(command, args, { env, stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, 'exit');
  process.exitCode = code ?? 1;
} finally {
  await postgres.remove();
}
