// Records what this release stores and answers, in test/fixtures/releases/<version>/, for
// test/e2e/releases.test.ts to hold every later release to. --replace is for a version not yet out.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { VERSION } from '../../dist/src/config/version.js';
import { migrationChecksums } from './migration-checksums.js';
import { Recorder } from './recorder.js';
import { playSampleGames } from './sample-games.js';

const MAIN = resolve('dist/src/main.js');
const ADMIN_KEY = 'the-key-of-a-recording';

const target = join('test/fixtures/releases', VERSION);
if (existsSync(target) && !process.argv.includes('--replace')) {
  console.error(`${target} exists. If ${VERSION} is not out yet, add: -- --replace`);
  process.exit(1);
}

// Away from the checkout's .env.
const cwd = mkdtempSync(join(tmpdir(), 'parlour-release-'));
const options = { cwd, env: { PORT: '0', LOG_LEVEL: 'silent', ADMIN_KEY } };
const recorder = new Recorder(ADMIN_KEY);

async function whileServing(work) {
  const server = spawn(process.execPath, [MAIN], {
    ...options,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  try {
    const [banner] = await Promise.race([once(server.stdout, 'data'), exited]);
    recorder.url = /http:\S+/.exec(banner)[0];
    return await work();
  } finally {
    server.kill();
    await exited;
  }
}

try {
  const reads = await whileServing(async () => {
    await playSampleGames(recorder);
    return recorder.readAll();
  });
  execFileSync(process.execPath, [MAIN, 'export', 'export.jsonl'], options);
  const sequel = await whileServing(() => recorder.playOn());

  const migrations = migrationChecksums();
  const lines = (exchanges) => `[\n${exchanges.map((one) => JSON.stringify(one)).join(',\n')}\n]\n`;
  mkdirSync(target, { recursive: true });
  cpSync(join(cwd, 'export.jsonl'), join(target, 'export.jsonl'));
  writeFileSync(join(target, 'migrations.json'), `${JSON.stringify(migrations, null, 2)}\n`);
  writeFileSync(join(target, 'reads.json'), lines(reads));
  writeFileSync(join(target, 'sequel.json'), lines(sequel));
  console.log(
    `Wrote ${target}: ${reads.length} reads, and ${sequel.length} requests that play on.`,
  );
} finally {
  rmSync(cwd, { recursive: true });
}
