import type { Roll } from '../engine/dice.js';
import { commitmentOf, facesFromSeed } from './fair-dice.js';

export interface PublishedDice {
  commitment: string;
  seed: string;
}

export interface PublishedEvent {
  seq: number;
  roll?: Roll;
}

/** Every way in which a finished game's log differs from what its seed and version promise. */
export function differences(
  dice: PublishedDice,
  version: number,
  events: PublishedEvent[],
): string[] {
  const found: string[] = [];
  if (!/^[0-9a-f]{64}$/.test(dice.seed) || commitmentOf(dice.seed) !== dice.commitment) {
    found.push('The seed is not the one that the commitment was made from.');
  }
  if (events.length !== version || events.some(({ seq }, place) => seq !== place + 1)) {
    found.push('The log does not count from 1 to the game’s version without a gap.');
  }
  const rolls = events.flatMap(({ roll }, place) => (roll ? { ...roll, seq: place + 1 } : []));
  rolls.forEach(({ seq, index, sides, faces, entropy }, expectedIndex) => {
    if (index !== expectedIndex) {
      found.push(`Event ${seq}: this is roll ${expectedIndex}, but it claims another index.`);
    } else if (!Number.isInteger(sides) || sides < 2 || sides > 2 ** 32 || faces.length === 0) {
      found.push(`Event ${seq}: there are no such dice.`);
    } else {
      const due = JSON.stringify(
        facesFromSeed(dice.seed, { index, count: faces.length, sides, entropy }),
      );
      const shown = JSON.stringify(faces);
      if (shown !== due)
        found.push(`Event ${seq}: the log shows ${shown}, but the seed gives ${due}.`);
    }
  });
  return found;
}
