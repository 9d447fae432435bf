import { type Board, START_SQUARE, travel } from '../rules/board.js';
import { SNAKES_DIE_SIDES } from '../rules/snakes-rules.js';
import type { Race } from './markov.js';

const FACES = Array.from({ length: SNAKES_DIE_SIDES }, (_, i) => i + 1);
const ROLLS = FACES.flatMap((first) => FACES.map((second) => [first, second]));

/** A board as a race, by the same rule of movement that games are played with. */
export function boardRace(board: Board): Race {
  return {
    start: START_SQUARE,
    finish: board.size,
    stepsFrom: (square) =>
      ROLLS.map((faces) => {
        const { to, rollsAgain } = travel(board, square, faces);
        return { to, rollsAgain, chance: 1 / ROLLS.length };
      }),
  };
}
