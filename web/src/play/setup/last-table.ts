// How the last table of each kind was set, which is how the next setup screen starts.
import type { Game, Kind } from '../../api/types';
import { Stored } from '../../lib/stored';
import { EMPTY_SEAT, type PlannedSeat } from './seat-plan';

export interface TablePlan {
  seats: PlannedSeat[];
  turnSeconds: number | null;
  listed: boolean;
  ranked: boolean;
}

type Options = Omit<TablePlan, 'seats'>;

const FIRST_OPTIONS: Options = { turnSeconds: null, listed: false, ranked: true };

const lastSeats = new Stored<Partial<Record<Kind, PlannedSeat[]>>>('seats', {});
const lastOptions = new Stored<Partial<Record<Kind, Options>>>('table-options', {});

export function lastPlan(kind: Kind): TablePlan {
  const seats = lastSeats.get()[kind] ?? [EMPTY_SEAT, EMPTY_SEAT];
  return { seats, ...(lastOptions.get()[kind] ?? FIRST_OPTIONS) };
}

export function rememberPlan(kind: Kind, { seats, ...options }: TablePlan): void {
  lastSeats.set({ ...lastSeats.get(), [kind]: seats });
  lastOptions.set({ ...lastOptions.get(), [kind]: options });
}

/** People who played from elsewhere get an open seat, to be invited again. */
export function rememberTable(game: Game, mySeats: number[]): void {
  const last = lastPlan(game.kind);
  const seats = game.players.map(({ seat, name, bot }): PlannedSeat => {
    if (mySeats.includes(seat)) return { taker: 'person', name: name ?? '' };
    return { taker: bot ?? 'open', name: '' };
  });
  rememberPlan(game.kind, {
    seats: mySeats.length > 0 ? seats : last.seats,
    turnSeconds: game.turnSeconds,
    listed: game.visibility === 'public',
    // A game with a bot is never ranked, which says nothing of what was wanted.
    ranked: game.players.some(({ bot }) => bot) ? last.ranked : game.ranked,
  });
}
