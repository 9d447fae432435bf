export const BOT_LEVELS = ['optimal', 'casual'] as const;
export type BotLevel = (typeof BOT_LEVELS)[number];

export interface Player {
  seat: number;
  /** Null while the seat is open. */
  name: string | null;
  bot: BotLevel | null;
  /** False once the player has resigned or timed out. */
  active: boolean;
}

/** The next seat after `seat` whose player has not left, wrapping around after the last. */
export function nextSeat(players: readonly Player[], seat: number): number {
  const active = players.filter((player) => player.active);
  return (active.find((player) => player.seat > seat) ?? active[0])?.seat ?? seat;
}
