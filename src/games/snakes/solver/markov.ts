import { at } from '../../../common/at.js';
import { expectedRewards, type Matrix, type WalkState } from './matrix.js';

/** One way that a roll can go. */
export interface Step {
  to: number;
  chance: number;
  rollsAgain: boolean;
}

/** One player's way to the finish, under any rules of movement. */
export interface Race {
  start: number;
  finish: number;
  stepsFrom(square: number): Step[];
}

/** The squares that a player can roll from, each with its steps. The start comes first. */
export interface Chain {
  finish: number;
  steps: Map<number, Step[]>;
}

export interface Duration {
  square: number;
  rolls: number;
  turns: number;
}

export function explore(race: Race): Chain {
  const steps = new Map([[race.start, race.stepsFrom(race.start)]]);
  // A map's iterator also visits what is added on the way.
  for (const onward of steps.values()) {
    for (const { to } of onward) {
      if (to !== race.finish && !steps.has(to)) steps.set(to, race.stepsFrom(to));
    }
  }
  return { finish: race.finish, steps };
}

/** The fewest rolls to the finish. A square that has no way there is left out. */
export function fewestRolls({ finish, steps }: Chain): Map<number, number> {
  const fewest = new Map([[finish, 0]]);
  for (const [reached, rolls] of fewest) {
    for (const [square, onward] of steps) {
      if (!fewest.has(square) && onward.some(({ to }) => to === reached)) {
        fewest.set(square, rolls + 1);
      }
    }
  }
  return fewest;
}

/** The expected length of the race from each square. Every square must have a way to finish. */
export function durations(chain: Chain): Duration[] {
  const [ROLLS, TURNS] = [0, 1];
  const earned = walk(chain, 2, (state, { chance, rollsAgain }, next) => {
    add(state.rewards, ROLLS, chance);
    if (next === undefined || !rollsAgain) add(state.rewards, TURNS, chance);
    if (next === undefined) state.stop += chance;
    else add(state.onward, next, chance);
  });
  return [...chain.steps.keys()].map((square, i) => ({
    square,
    rolls: at(at(earned, i), ROLLS),
    turns: at(at(earned, i), TURNS),
  }));
}

/** The chance that a whole turn, with its extra rolls, leads from each square to each square. */
export function turnMatrix(chain: Chain): Matrix {
  return walk(chain, chain.steps.size, (state, { chance, rollsAgain }, next) => {
    if (next === undefined || !rollsAgain) state.stop += chance;
    if (next !== undefined) add(rollsAgain ? state.onward : state.rewards, next, chance);
  });
}

/** `next` is the place in the chain of the square that a step reaches, undefined for the finish. */
function walk(
  { steps }: Chain,
  rewardCount: number,
  record: (state: WalkState, step: Step, next: number | undefined) => void,
): Matrix {
  const places = new Map([...steps.keys()].map((square, place) => [square, place]));
  const states = [...steps.values()].map((onward) => {
    const state = {
      onward: new Float64Array(steps.size),
      stop: 0,
      rewards: new Float64Array(rewardCount),
    };
    for (const step of onward) record(state, step, places.get(step.to));
    return state;
  });
  return expectedRewards(states);
}

function add(row: Float64Array, index: number, amount: number): void {
  row[index] = at(row, index) + amount;
}
