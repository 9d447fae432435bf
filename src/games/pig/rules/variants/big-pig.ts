import { at } from '../../../../common/at.js';
import { type PigVariant, scored, sumUnlessOne } from './variant.js';

export const bigPig = {
  id: 'big-pig',
  name: 'Big Pig',
  description:
    'Roll two dice and add their sum. One 1 loses the turn total, two 1s add 25, and other doubles add twice their sum.',
  dice: 2,
  oneRollPerTurn: false,
  judge(faces) {
    const [first, second] = [at(faces, 0), at(faces, 1)];
    if (first !== second) return sumUnlessOne(faces);
    return scored(first === 1 ? 25 : 2 * (first + second));
  },
} as const satisfies PigVariant;
