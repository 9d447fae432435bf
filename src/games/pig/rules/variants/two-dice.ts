import { type PigVariant, sumUnlessOne, WIPED } from './variant.js';

export const twoDice = {
  id: 'two-dice',
  name: 'Two Dice',
  description:
    'Roll two dice and add their sum. One 1 loses the turn total, and two 1s lose your score too.',
  dice: 2,
  oneRollPerTurn: false,
  judge: (faces) => (faces.every((face) => face === 1) ? WIPED : sumUnlessOne(faces)),
} as const satisfies PigVariant;
