import { type PigVariant, sumUnlessOne } from './variant.js';

export const hog = {
  id: 'hog',
  name: 'Hog',
  description:
    'Roll once a turn, with as many dice as you dare. Any 1 scores nothing; otherwise the sum is banked.',
  dice: 'chosen',
  oneRollPerTurn: true,
  judge: sumUnlessOne,
} as const satisfies PigVariant;
