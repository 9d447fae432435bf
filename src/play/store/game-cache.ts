import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { GameChanges } from './game-changes.js';
import type { StoredGame } from './stored-game.js';

const MAX_BYTES = 24 * 2 ** 20;

/** The games in play as this server last saw them, which saves the next move a read. */
@Injectable()
export class GameCache implements OnModuleInit {
  private readonly games = new LRUCache<string, StoredGame>({
    maxSize: MAX_BYTES,
    sizeCalculation: roughBytes,
  });

  constructor(private readonly changes: GameChanges) {}

  onModuleInit(): void {
    this.changes.subscribe(({ gameId, commit }) => {
      if (commit) this.set(commit.game);
      else this.delete(gameId);
    });
  }

  get(gameId: string): StoredGame | undefined {
    return this.games.get(gameId);
  }

  set(game: StoredGame): void {
    if (game.match.status === 'finished') this.delete(game.setup.id);
    else this.games.set(game.setup.id, game);
  }

  delete(gameId: string): void {
    this.games.delete(gameId);
  }
}

function roughBytes({ checkpoint, setup: { dice } }: StoredGame): number {
  const scriptBytes = dice?.mode === 'scripted' ? 8 * dice.script.length : 0;
  return 2500 + scriptBytes + 4 * (checkpoint.stateBytes + checkpoint.eventBytesSince);
}
