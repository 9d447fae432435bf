import { Injectable } from '@nestjs/common';
import { hashToken, newToken } from '../../auth/tokens.js';
import { Deadlines } from '../clocks/deadlines.js';
import { parseGameId } from '../game-id.js';
import type { GameKind } from '../game-kind.js';
import { presentGame, type ServedGame } from '../queries/present.js';
import { Referees } from '../referees.js';
import { GameQueue } from '../store/game-queue.js';
import { GameStore } from '../store/game-store.js';
import type { GameRequest } from './game-request.js';
import { requireVersion } from './require-version.js';

export interface JoinedGame {
  game: ServedGame;
  seat: number;
  token: string;
}

@Injectable()
export class JoinGame {
  constructor(
    private readonly queue: GameQueue,
    private readonly deadlines: Deadlines,
    private readonly referees: Referees,
    private readonly store: GameStore,
  ) {}

  async execute(kind: GameKind, request: GameRequest, name: string): Promise<JoinedGame> {
    const gameId = parseGameId(request.gameId);
    const token = newToken();
    return this.queue.run(gameId, async () => {
      const game = await this.deadlines.loadAndEnforce(kind, gameId);
      requireVersion(game, request.ifVersions);
      const referee = await this.referees.forGame(kind, game);
      const seat = await referee.join(name);
      const joined = { seat, name, tokenHash: hashToken(token) };
      const committed = await this.store.commit(game, referee, { joined });
      return { game: presentGame(committed, referee.rules), seat, token };
    });
  }
}
