// Times the solvers against their targets, and fails if one is missed.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { analyseRuleset } from '../dist/src/games/drones/solver/equilibrium.js';
import { pigOptions } from '../dist/src/games/pig/rules/pig-rules.js';
import { PIG_VARIANTS } from '../dist/src/games/pig/rules/variants/index.js';
import { hintFor } from '../dist/src/games/pig/solver/advise.js';
import { MAX_SOLVED_TARGET, solvePig } from '../dist/src/games/pig/solver/solve.js';
import { analyseBoard } from '../dist/src/games/snakes/solver/analysis.js';
import { median } from './support/report.js';

const RUNS = 5;
const HINTS = 20_000;

async function cpuMilliseconds(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** Each variant, with as many dice as a game may allow. */
function pigGames(targetScore) {
  return PIG_VARIANTS.map(({ id, dice }) => {
    const maxDice = dice === 'chosen' ? 100 : null;
    const name = `Pig ${id} to ${targetScore}${maxDice ? `, ${maxDice} dice` : ''}`;
    return { name, options: pigOptions({ variant: id, targetScore, maxDice }) };
  });
}

function solveCase(name, target, work) {
  return { name, unit: 'ms', target, measure: () => cpuMilliseconds(work) };
}

/** A turn from a score of 0 has the most left to plan, so its hint is the dearest. */
function hintCase({ name, options }) {
  async function measure() {
    const solution = solvePig(options);
    const players = [0, 1].map((seat) => ({ seat, name: `${seat}`, bot: null, active: true }));
    const total = await cpuMilliseconds(() => {
      for (let i = 0; i < HINTS; i++) {
        const view = { ...options, scores: [0, i % options.targetScore], turnTotal: 0 };
        hintFor(solution, { seat: 0, players, view });
      }
    });
    return (1000 * total) / HINTS;
  }
  return { name: `Hint, ${name}`, unit: 'µs', target: 50, measure };
}

/** 128 moves, of which every pair has a winner chosen by a hash. */
function randomRuleset() {
  const moves = Array.from({ length: 128 }, (_, i) => ({ name: `m${i}`, kills: [] }));
  moves.forEach((first, i) => {
    for (const second of moves.slice(i + 1)) {
      const [coin] = createHash('sha256').update(`${first.name} ${second.name}`).digest();
      if (coin % 2) first.kills.push(second.name);
      else second.kills.push(first.name);
    }
  });
  return moves;
}

const ruleset = randomRuleset();
const slowBoard = {
  size: 400,
  ladders: [],
  snakes: Array.from({ length: 19 }, (_, i) => ({ from: 399 - 18 * i, to: 1 })),
};

const cases = [
  ...pigGames(100).map(({ name, options }) =>
    solveCase(name, options.variant === 'standard' ? 100 : 500, () => solvePig(options)),
  ),
  ...pigGames(MAX_SOLVED_TARGET).map(({ name, options }) =>
    solveCase(name, 5000, () => solvePig(options)),
  ),
  solveCase('Drones, 128 random moves', 5000, () => analyseRuleset(ruleset)),
  // Two players take the most turns to be sure of a winner.
  solveCase('Snakes, 400 squares, 990 turns', 5000, () => analyseBoard(slowBoard, 2)),
  ...pigGames(MAX_SOLVED_TARGET).map(hintCase),
];

/** Each run has a process of its own, so that it pays for compilation as a new worker does. */
function medianOfColdRuns(index) {
  const command = [fileURLToPath(import.meta.url), `${index}`];
  const runs = Array.from({ length: RUNS }, () => Number(execFileSync(process.execPath, command)));
  return median(runs);
}

if (process.argv[2]) {
  console.log(`${await cases[Number(process.argv[2])].measure()}`);
} else {
  console.log(`CPU time, median of ${RUNS} cold runs. ${cpus()[0].model}, Node ${process.version}`);
  cases.forEach(({ name, unit, target }, index) => {
    const time = medianOfColdRuns(index);
    const met = time <= target;
    if (!met) process.exitCode = 1;
    const verdict = `${met ? 'within' : 'OVER'} ${target} ${unit}`;
    console.log(`${name.padEnd(36)}${time.toFixed(0).padStart(6)} ${unit}   ${verdict}`);
  });
}
