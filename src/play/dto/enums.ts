import { DICE_MODES } from '../../dice/dice.service.js';
import { END_REASONS, LEAVE_REASONS } from '../../engine/events.js';
import { GAME_STATUSES } from '../../engine/match.js';
import { BOT_LEVELS } from '../../engine/seats.js';
import { choice } from '../../http/contract/shapes.js';
import { VISIBILITIES } from '../store/game.entity.js';

/** Each game adds itself when its contract is declared. */
export const GAME_KINDS: string[] = [];

export const gameKind = choice('GameKind', 'Which game.', GAME_KINDS);

export const gameStatus = choice(
  'GameStatus',
  '`waiting` until the open seats are taken, then `active`, then `finished`.',
  GAME_STATUSES,
);

export const endReason = choice(
  'EndReason',
  '`won` or `lost` by play, `forfeit` when the others left, `abandoned` when never decided.',
  END_REASONS,
);

export const leaveReason = choice('LeaveReason', 'Why a player left.', LEAVE_REASONS);

export const botLevel = choice(
  'BotLevel',
  '`optimal` plays perfectly; `casual` follows a rule of thumb.',
  BOT_LEVELS,
);

export const visibility = choice(
  'Visibility',
  'Only `public` games are listed. Anyone who has a game’s id may read it.',
  VISIBILITIES,
);

export const diceMode = choice(
  'DiceMode',
  '`fair` dice come from a secret random seed; the others were fixed at creation.',
  DICE_MODES,
);
