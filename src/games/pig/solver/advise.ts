import { at } from '../../../common/at.js';
import { invalidField } from '../../../common/rejection.js';
import type { BotSight } from '../../../engine/rules.js';
import type { Pig } from '../rules/pig-rules.js';
import { pigVariant } from '../rules/variants/index.js';
import type { PigSolution } from './solution.js';
import { TurnPlanner } from './turn-planner.js';

/** A two-player position, from the side of the player to move. */
export interface PigPosition {
  score: number;
  opponentScore: number;
  turnTotal: number;
}

export interface PigAdvice {
  move: 'roll' | 'hold';
  /** Null unless the move is a roll with a choice of dice. */
  diceCount: number | null;
  winProbability: number;
}

export interface PigHint extends PigAdvice {
  /** False when several opponents are left, and only the leader among them was considered. */
  exact: boolean;
}

/** The best move. Refuses a position that no game can be in, naming the field at fault. */
export function advise(solution: PigSolution, position: PigPosition): PigAdvice {
  const { score, opponentScore, turnTotal } = position;
  const { targetScore } = solution.options;
  for (const field of ['score', 'opponentScore'] as const) {
    if (position[field] >= targetScore) {
      throw invalidField(field, `${field} must be below ${targetScore}, or the game is over.`);
    }
  }
  const variant = pigVariant(solution.options.variant);
  if (variant.oneRollPerTurn && turnTotal > 0) {
    throw invalidField('turnTotal', `turnTotal must be 0: ${variant.name} banks every roll.`);
  }
  if (score + turnTotal >= targetScore) return { move: 'hold', diceCount: null, winProbability: 1 };

  const planner = new TurnPlanner(solution);
  planner.plan(score, opponentScore, turnTotal);
  const { roll, winChance } = planner;
  // Rounding errors can push the probability slightly outside 0 to 1.
  const winProbability = Math.min(1, Math.max(0, winChance));
  return { move: roll ? 'roll' : 'hold', diceCount: roll?.diceCount ?? null, winProbability };
}

/** Advice for a seat in a game of any size, against its leading opponent. */
export function hintFor(solution: PigSolution, { seat, players, view }: BotSight<Pig>): PigHint {
  const opponents = players.filter((player) => player.active && player.seat !== seat);
  const advice = advise(solution, {
    score: at(view.scores, seat),
    opponentScore: Math.max(0, ...opponents.map((opponent) => at(view.scores, opponent.seat))),
    turnTotal: view.turnTotal,
  });
  return { ...advice, exact: opponents.length === 1 };
}
