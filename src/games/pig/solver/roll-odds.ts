import type { PigOptions } from '../rules/pig-rules.js';
import { pigVariant } from '../rules/variants/index.js';
import { PIG_DIE_SIDES, type PigVariant, type RollResult } from '../rules/variants/variant.js';

/** How one kind of roll can turn out. */
export interface RollOdds {
  /** Null when the player has no choice of dice. */
  diceCount: number | null;
  bust: number;
  wipe: number;
  /** Each amount that it can score, with its chance at the same index of `chances`. */
  points: Int32Array;
  chances: Float64Array;
}

/** A set of rolls that the variant treats alike, with one of them to stand for all. */
interface RollGroup {
  faces: number[];
  chance: number;
}

/** The odds of each roll that a player may ask for, found by having the variant judge faces. */
export function rollOdds({ variant: id, targetScore, maxDice }: PigOptions): RollOdds[] {
  const variant = pigVariant(id);
  let groups: RollGroup[] = [{ faces: [], chance: 1 }];
  if (variant.dice !== 'chosen') {
    for (let count = 1; count <= variant.dice; count++) groups = addDie(groups);
    return [tabulate(variant, groups, null, targetScore)];
  }
  return Array.from({ length: maxDice ?? 1 }, (_, i) => {
    groups = mergeAlike(variant, addDie(groups));
    return tabulate(variant, groups, i + 1, targetScore);
  });
}

function addDie(groups: RollGroup[]): RollGroup[] {
  return groups.flatMap(({ faces, chance }) =>
    Array.from({ length: PIG_DIE_SIDES }, (_, i) => ({
      faces: faces.concat(i + 1),
      chance: chance / PIG_DIE_SIDES,
    })),
  );
}

function mergeAlike(variant: PigVariant, groups: RollGroup[]): RollGroup[] {
  const merged = new Map<number | string, RollGroup>();
  const keyOf = ({ outcome, points }: RollResult): number | string => points || outcome;
  for (const group of groups) {
    const key = keyOf(variant.judge(group.faces));
    const alike = merged.get(key);
    if (alike) alike.chance += group.chance;
    else merged.set(key, group);
  }
  return [...merged.values()];
}

function tabulate(
  variant: PigVariant,
  groups: RollGroup[],
  diceCount: number | null,
  targetScore: number,
): RollOdds {
  const losses = { bust: 0, wiped: 0 };
  const gains = new Map<number, number>();
  for (const { faces, chance } of groups) {
    const { outcome, points } = variant.judge(faces);
    // Points beyond the target are worth no more than the target.
    const gain = Math.min(points, targetScore);
    if (outcome === 'scored') gains.set(gain, (gains.get(gain) ?? 0) + chance);
    else losses[outcome] += chance;
  }
  return {
    diceCount,
    bust: losses.bust,
    wipe: losses.wiped,
    points: Int32Array.from(gains.keys()),
    chances: Float64Array.from(gains.values()),
  };
}
