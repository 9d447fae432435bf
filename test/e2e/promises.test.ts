import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { breakingChanges } from '../../scripts/promises/breaking-changes.js';
import { promisedNames } from '../../scripts/promises/names.js';
import { ISSUE_CODES } from '../../src/common/issue-codes.js';
import { Settings } from '../../src/config/settings.js';
import { contract } from '../support/contract.js';

// `npm run promises:accept` adds what is new to the baseline. Never use it to get past a break.
const baseline = (name) => JSON.parse(readFileSync(`test/fixtures/promises/${name}`, 'utf8'));

test('the contract breaks no client of the last release', () => {
  expect(breakingChanges(baseline('openapi.json'), contract)).toEqual([]);
});

test('a program written against the 1.0.0 library still compiles', () => {
  const tsc = ['node_modules/typescript/bin/tsc', '--project', 'test/fixtures/library-program'];
  const { status, stdout } = spawnSync(process.execPath, tsc, { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

describe('every name of the last release is still there', () => {
  const now = promisedNames(Settings, ISSUE_CODES);

  test.each(Object.entries(baseline('names.json')))('%s', (group, names) => {
    expect(names.length).toBeGreaterThan(5);
    expect(names.filter((name) => !now[group].includes(name))).toEqual([]);
  });
});
