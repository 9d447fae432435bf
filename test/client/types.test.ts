import { spawnSync } from 'node:child_process';

function run(commandLine) {
  const { status, stdout, stderr } = spawnSync(process.execPath, commandLine.split(' '));
  return status === 0 ? 'passed' : `${stdout}${stderr}`;
}

test('the frontend compiles against types generated from the contract', () => {
  const generate = 'node_modules/openapi-typescript/bin/cli.js openapi.json';
  expect(run(`${generate} -o test/client/schema.d.ts`)).toBe('passed');
  expect(run('node_modules/typescript/bin/tsc --project test/client')).toBe('passed');
});
