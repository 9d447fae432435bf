import { at } from '../../../common/at.js';
import type { BotSight } from '../../../engine/rules.js';
import type { Pig } from '../rules/pig-rules.js';
import { hintFor } from './advise.js';
import type { PigSolution } from './solution.js';

const CASUAL_HOLD_AT = 20;
const CASUAL_DICE = 5;

export function casualMove({ seat, view }: BotSight<Pig>): Pig['move'] {
  const needed = view.targetScore - at(view.scores, seat);
  if (view.turnTotal >= Math.min(CASUAL_HOLD_AT, needed)) return { type: 'hold' };
  if (view.maxDice === null) return { type: 'roll' };
  return { type: 'roll', diceCount: Math.min(CASUAL_DICE, view.maxDice) };
}

export function optimalMove(solution: PigSolution, sight: BotSight<Pig>): Pig['move'] {
  const { move, diceCount } = hintFor(solution, sight);
  return diceCount === null ? { type: move } : { type: 'roll', diceCount };
}
