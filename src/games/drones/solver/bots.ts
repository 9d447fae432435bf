import type { BotSight } from '../../../engine/rules.js';
import type { Drones } from '../rules/drones-rules.js';
import type { RulesetAnalysis } from './equilibrium.js';

/** `random` gives a number from 0 up to, but not including, 1. */
export function casualPick({ view }: BotSight<Drones>, random: () => number): Drones['move'] {
  const probability = 1 / view.moveNames.length;
  return draw(
    view.moveNames.map((move) => ({ move, probability })),
    random,
  );
}

export function optimalPick(analysis: RulesetAnalysis, random: () => number): Drones['move'] {
  return draw(analysis.equilibrium, random);
}

function draw(mix: RulesetAnalysis['equilibrium'], random: () => number): Drones['move'] {
  const played = mix.filter(({ probability }) => probability > 0);
  let rest = random();
  // Rounding can leave the chances a hair short of 1.
  const pick = played.find(({ probability }) => (rest -= probability) < 0) ?? played.at(-1);
  if (!pick) throw new Error('There is no move to pick.');
  return { move: pick.move };
}
