import type { Kind } from '../api/types';

export const TITLES: Record<Kind, string> = {
  pig: 'Pig',
  drones: 'Game of Drones',
  snakes: 'Snakes and Ladders',
  rpg: 'RPG',
};

/** Where players move at once, one clock runs for all. At one screen the first would spend it. */
export function hasOneClock(kind: Kind): boolean {
  return kind === 'drones';
}

export const KINDS = Object.keys(TITLES) as Kind[];
