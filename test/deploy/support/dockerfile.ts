import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { ROOT, run, SHELL_ENV } from './run.js';

const linesOf = (file) =>
  readFileSync(join(ROOT, file), 'utf8')
    .replaceAll('\\\n', ' ')
    .split('\n')
    .filter((line) => line.trim() && !line.startsWith('#'));

/** The last pattern that matches a path, or a folder above it, decides. */
export function isInBuildContext(path) {
  const deciding = linesOf('.dockerignore').findLast((line) => {
    const pattern = line.replace(/^!/, '');
    if (pattern === '*') return true;
    if (/[*?[]/.test(pattern)) throw new Error(`The replay cannot match ${line}.`);
    return `${path}/`.startsWith(`${pattern}/`);
  });
  return path === '' || (deciding?.startsWith('!') ?? true);
}

/**
 * Follows the Dockerfile without Docker, and describes its last stage. Each stage's root is a new
 * folder under `folder`, and the programs on PATH stand in for its base image.
 */
export async function replayDockerfile(folder) {
  const context = join(folder, 'context');
  const filter = (path) => isInBuildContext(relative(ROOT, path));
  cpSync(ROOT, context, { recursive: true, filter });

  const stages = [];
  let stage;
  const instructions = {
    FROM(text) {
      const [base, , name] = text.split(' ');
      stage = { base, name, root: join(folder, `stage-${stages.length}`), env: {}, user: 'root' };
      stages.push(stage);
    },
    WORKDIR(path) {
      stage.cwd = join(stage.root, path);
      mkdirSync(stage.cwd, { recursive: true });
    },
    COPY(text) {
      const [, from, paths] = /^(?:--from=(\S+) )?(.+)$/.exec(text);
      const root = from ? stages.find(({ name }) => name === from).root : context;
      const sources = paths.split(' ');
      const target = sources.pop();
      for (const source of sources) {
        const to = join(stage.cwd, target, target.endsWith('/') ? basename(source) : '');
        cpSync(join(root, source), to, { recursive: true, verbatimSymlinks: true });
      }
    },
    RUN: (text) => run('sh', ['-c', text], { cwd: stage.cwd, env: { ...SHELL_ENV, ...stage.env } }),
    ENV: (text) =>
      Object.assign(stage.env, Object.fromEntries(text.split(' ').map((pair) => pair.split('=')))),
    USER: (name) => (stage.user = name),
    EXPOSE: (port) => (stage.port = port),
    HEALTHCHECK: (text) => (stage.healthCheck = JSON.parse(text.split(' CMD ')[1])),
    ENTRYPOINT: (text) => (stage.entryPoint = JSON.parse(text)),
    CMD: (text) => (stage.command = JSON.parse(text)),
  };
  for (const line of linesOf('Dockerfile')) {
    const [, name, text] = /^(\w+) +(.+)$/.exec(line);
    if (!instructions[name]) throw new Error(`The replay does not know ${name}.`);
    await instructions[name](text);
  }
  return stage;
}
