const [ada, bo] = [{ name: 'Ada' }, { name: 'Bo' }];

export const TWO_PEOPLE = { players: [ada, bo] };

/** Requests that create any game of two or more players. */
export const NEW_GAME_EXAMPLES = {
  'Two people': TWO_PEOPLE,
  'Against a bot': { players: [ada, { name: 'Robo', bot: 'optimal' }] },
  'An open seat, listed in the lobby': { players: [ada, { open: true }], visibility: 'public' },
};

export const DICE_MOVE_EXAMPLES = { 'With entropy': { entropy: 'any random text' } };
