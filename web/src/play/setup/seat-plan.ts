import type { Schemas } from '../../api/types';

export interface PlannedSeat {
  taker: 'person' | 'open' | Schemas['BotLevel'];
  name: string;
}

export const EMPTY_SEAT: PlannedSeat = { taker: 'person', name: '' };

const BOT_NAMES = 'Cog Sprocket Widget Rivet Gasket Piston Dynamo Ratchet Spindle Bobbin'.split(
  ' ',
);

export function botName(seat: number): string {
  return BOT_NAMES[seat] ?? `Bot ${seat + 1}`;
}

/** Where a seat's name stands in the request, and so in a refusal. */
export function nameField(seat: number): string {
  return `players[${seat}].name`;
}

export function toNewPlayer({ taker, name }: PlannedSeat, seat: number): Schemas['NewPlayer'] {
  if (taker === 'open') return { open: true };
  return taker === 'person' ? { name } : { name: botName(seat), bot: taker };
}
