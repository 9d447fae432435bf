import { bigPig } from './big-pig.js';
import { hog } from './hog.js';
import { standard } from './standard.js';
import { twoDice } from './two-dice.js';
import type { PigVariant } from './variant.js';

export const PIG_VARIANTS = [standard, twoDice, bigPig, hog] as const;

export type PigVariantId = (typeof PIG_VARIANTS)[number]['id'];

export const PIG_VARIANT_IDS: PigVariantId[] = PIG_VARIANTS.map((variant) => variant.id);

export const DEFAULT_VARIANT: PigVariantId = standard.id;

export function pigVariant(id: PigVariantId): PigVariant {
  const variant = PIG_VARIANTS.find((candidate) => candidate.id === id);
  if (!variant) throw new Error(`There is no Pig variant "${id}".`);
  return variant;
}
