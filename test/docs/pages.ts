import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';

export const page = (path) => readFileSync(path, 'utf8');

export function blocksOf(text, language) {
  const fence = new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm');
  return [...text.matchAll(fence)].map((match) => match[1]);
}

/** The cells of each row of every table, without their backticks. */
export function rowsOf(text) {
  const lines = text.split('\n').filter((line) => line.startsWith('| '));
  return lines.map((line) =>
    line
      .replaceAll('`', '')
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

/** Points a page's code at the test's own server, and refuses code that names any other. */
export function aimedAt(url, code) {
  const aimed = code.replaceAll('http://127.0.0.1:3000', url);
  if (aimed.replaceAll(url, '').includes('://'))
    throw new Error(`This names another server:\n${code}`);
  return aimed;
}

/** Runs a script with none of this process's settings, and gives the lines that it printed. */
export async function runShell(script, cwd = '.') {
  const options = { cwd, env: { PATH: process.env.PATH }, timeout: 100_000 };
  const { stdout } = await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', script], options);
  return stdout.trimEnd().split('\n');
}

/** What a script says that it prints, in its `# →` comments. */
export const promisedOutput = (script) =>
  [...script.matchAll(/# → (.*)/g)].map((match) => match[1]);
