import { Injectable } from '@nestjs/common';
import type { GameTypes } from '../engine/rules.js';
import { seatsOf } from './authority.js';
import type { EventsQuery } from './dto/queries.js';
import type { GameCall } from './game-call.js';
import type { GameKind } from './game-kind.js';
import { presentEvent, presentGame, type ServedEvent, type ServedGame } from './present.js';
import { EventLog } from './store/event-log.js';
import { GameStore } from './store/game-store.js';

export interface EventPage {
  items: ServedEvent[];
  hasMore: boolean;
}

/** Reads always go to the database, so they see every move that any server has answered. */
@Injectable()
export class GameReader {
  constructor(
    private readonly store: GameStore,
    private readonly eventLog: EventLog,
  ) {}

  async game<G extends GameTypes>(kind: GameKind<G>, gameId: string): Promise<ServedGame<G>> {
    const game = await this.store.load(kind, gameId);
    return presentGame(game, (await kind.equip(game.options)).rules);
  }

  async events(kind: GameKind, gameId: string, { after, limit }: EventsQuery): Promise<EventPage> {
    const { version } = await this.store.row(kind, gameId);
    const items = await this.eventPage(gameId, after, Math.min(after + limit, version));
    return { items, hasMore: after + items.length < version };
  }

  async eventPage(gameId: string, after: number, upTo: number): Promise<ServedEvent[]> {
    return (await this.eventLog.page(gameId, { after, upTo })).map(presentEvent);
  }

  async seats(kind: GameKind, { gameId, caller }: GameCall): Promise<number[]> {
    return seatsOf(await this.store.load(kind, gameId), caller);
  }
}
