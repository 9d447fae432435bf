import type { Kind } from '../api/types';

export const TITLES: Record<Kind, string> = {
  pig: 'Pig',
  drones: 'Game of Drones',
  snakes: 'Snakes and Ladders',
  rpg: 'RPG',
};

export const KINDS = Object.keys(TITLES) as Kind[];
