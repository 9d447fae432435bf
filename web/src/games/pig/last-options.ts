import type { GameOf } from '../../api/types';
import { Stored } from '../../lib/stored';

/** The last game's options, with which the setup screen starts. */
export const lastOptions = new Stored<Pick<GameOf<'pig'>, 'variant' | 'targetScore'>>(
  'pig-options',
  { variant: 'standard', targetScore: 100 },
);
