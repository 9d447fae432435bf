import { Injectable } from '@nestjs/common';
import type { GameTypes } from '../../engine/rules.js';
import type { GameKind } from '../game-kind.js';
import { Referees } from '../referees.js';
import { GameCache } from '../store/game-cache.js';
import { GameStore } from '../store/game-store.js';
import type { StoredGame } from '../store/stored-game.js';
import { Heartbeat } from './heartbeat.js';

/** Makes sure that a missed deadline has its effect before anything else changes the game. */
@Injectable()
export class Deadlines {
  constructor(
    private readonly store: GameStore,
    private readonly cache: GameCache,
    private readonly referees: Referees,
    private readonly heartbeat: Heartbeat,
  ) {}

  /** Reads a game from the database, and first commits its time-out if one is due. */
  async loadAndEnforce<G extends GameTypes>(
    kind: GameKind<G>,
    gameId: string,
  ): Promise<StoredGame<G>> {
    this.cache.delete(gameId);
    const game = await this.store.load(kind, gameId);
    if (!game.overdue) {
      this.cache.set(game);
      return game;
    }
    const referee = await this.referees.forGame(kind, game);
    // Nobody could have moved while the whole service was down.
    if (game.deadline && game.deadline <= (await this.heartbeat.beat())) referee.restartClock();
    else await referee.timeOut();
    return this.store.commit(game, referee, { enforcesDeadline: true });
  }
}
