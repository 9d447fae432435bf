import { at } from '../../../common/at.js';

export type Matrix = Float64Array[];

export function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < left.length; i++) sum += (left[i] ?? 0) * (right[i] ?? 0);
  return sum;
}

/** The row vector `weights` times `matrix`. */
export function mixRows(weights: Float64Array, matrix: Matrix): Float64Array {
  const mix = new Float64Array(at(matrix, 0).length);
  matrix.forEach((row, i) => addScaled(mix, row, at(weights, i)));
  return mix;
}

/** A state of a walk: its chance of moving to each state or of stopping, and what a visit earns. */
export interface WalkState {
  onward: Float64Array;
  stop: number;
  rewards: Float64Array;
}

/**
 * The expected total reward of a walk from each state. Mutates `states`. This is Gaussian
 * elimination, with each pivot computed as the sum of the probabilities of leaving a state.
 * Subtracting the probability of staying from 1 would lose precision when it is close to 1.
 */
export function expectedRewards(states: WalkState[]): Matrix {
  states.forEach((pivot, k) => {
    pivot.onward[k] = 0;
    const leave = pivot.onward.reduce((sum, chance) => sum + chance, pivot.stop);
    pivot.onward = pivot.onward.map((chance) => chance / leave);
    pivot.rewards = pivot.rewards.map((reward) => reward / leave);
    pivot.stop /= leave;
    for (const later of states.slice(k + 1)) {
      const chance = at(later.onward, k);
      later.onward[k] = 0;
      later.stop += chance * pivot.stop;
      addScaled(later.onward, pivot.onward, chance);
      addScaled(later.rewards, pivot.rewards, chance);
    }
  });
  // Each state now leads only to later ones.
  const earned = states.map((state) => state.rewards);
  for (const { onward, rewards } of states.toReversed()) {
    addScaled(rewards, mixRows(onward, earned), 1);
  }
  return earned;
}

function addScaled(target: Float64Array, source: Float64Array, factor: number): void {
  if (factor === 0) return;
  for (let i = 0; i < target.length; i++) target[i] = (target[i] ?? 0) + factor * (source[i] ?? 0);
}
