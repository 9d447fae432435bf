import { type PigVariant, sumUnlessOne } from './variant.js';

export const standard = {
  id: 'standard',
  name: 'Standard',
  description: 'Roll one die. A 1 loses the turn total, and any other face is added to it.',
  dice: 1,
  oneRollPerTurn: false,
  judge: sumUnlessOne,
} as const satisfies PigVariant;
