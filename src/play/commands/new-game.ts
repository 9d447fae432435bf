import { nameKey, quote } from '../../common/names.js';
import { invalidField } from '../../common/rejection.js';
import type { BotLevel, Player } from '../../engine/seats.js';
import type { Visibility } from '../store/game.entity.js';

export interface NewPlayer {
  name?: string;
  bot?: BotLevel;
  open?: boolean;
}

export interface FixedDice {
  seed?: string;
  script?: number[];
}

/** The part of a request to create a game that every kind shares. */
export interface NewGame {
  players: NewPlayer[];
  visibility?: Visibility;
  ranked?: boolean;
  turnSeconds?: number;
  dice?: FixedDice;
}

/** The seats of a new game, once the checks that span several fields have passed. */
export function checkedPlayers(request: NewGame): Player[] {
  const players = request.players.map(toPlayer);
  const keys = players.map(({ name }) => name && nameKey(name));
  for (const { seat, name } of players) {
    if (name === null || keys.indexOf(nameKey(name)) === seat) continue;
    const message = `Two players are named ${quote(name)}. Give each a name of their own.`;
    throw invalidField(`players[${seat}].name`, message, 'duplicate-name');
  }
  if (players.every(({ bot }) => bot)) {
    throw invalidField('players', 'players must hold a person or an open seat, not only bots.');
  }
  checkFixedDice(request);
  return players;
}

function toPlayer({ name, bot, open }: NewPlayer, seat: number): Player {
  const field = `players[${seat}]`;
  if (open && (name ?? bot)) {
    throw invalidField(field, `${field} is an open seat, so it takes no name and no bot.`);
  }
  if (!open && name === undefined) {
    const message = `${field} needs a name, or "open": true.`;
    throw invalidField(`${field}.name`, message, 'missing-field');
  }
  return { seat, name: name ?? null, bot: bot ?? null, active: true };
}

function checkFixedDice({ dice, players, turnSeconds }: NewGame): void {
  if (!dice) return;
  if ((dice.seed === undefined) === (dice.script === undefined)) {
    throw invalidField('dice', 'dice must hold either a seed or a script.');
  }
  if (players.some(({ open }) => open)) {
    throw invalidField('dice', 'Fixed dice would be unfair to whoever joins. Name every player.');
  }
  if (dice.script && turnSeconds !== undefined) {
    throw invalidField('dice', 'A dice script cannot go with turnSeconds. Use a seed instead.');
  }
}
