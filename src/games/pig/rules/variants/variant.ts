export const PIG_DIE_SIDES = 6;

export const ROLL_OUTCOMES = ['scored', 'bust', 'wiped'] as const;
export type RollOutcome = (typeof ROLL_OUTCOMES)[number];

export interface RollResult {
  outcome: RollOutcome;
  /** Above 0 when the roll scored, and 0 otherwise. */
  points: number;
}

/** All that the turn logic and the solver know about a way of playing Pig. */
export interface PigVariant {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  /**
   * The dice in a roll, or `chosen` when the player says how many. The solver cannot list every
   * roll of 100 dice, so under `chosen` two rolls judged alike must stay alike when a die is added.
   */
  readonly dice: number | 'chosen';
  /** True when a roll that scores is banked at once, so that there is no hold. */
  readonly oneRollPerTurn: boolean;
  judge(faces: readonly number[]): RollResult;
}

/** Loses the turn total. */
const BUST: RollResult = { outcome: 'bust', points: 0 };

/** Loses the turn total and the banked score. */
export const WIPED: RollResult = { outcome: 'wiped', points: 0 };

export function scored(points: number): RollResult {
  return { outcome: 'scored', points };
}

/** The rule that every variant falls back on. */
export function sumUnlessOne(faces: readonly number[]): RollResult {
  return faces.includes(1) ? BUST : scored(faces.reduce((sum, face) => sum + face, 0));
}
