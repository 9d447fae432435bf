import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Sql } from '../database/sql.js';
import { DiceService, type GameDice } from '../dice/dice.service.js';
import type { Match } from '../engine/match.js';
import { type Equipment, Referee } from '../engine/referee.js';
import { Rejection } from '../common/rejection.js';
import type { GameTypes, Rules } from '../engine/rules.js';
import { Metrics } from '../metrics/metrics.js';
import { withBotsOffTheClock } from './clocks/bot-time.js';
import { Heartbeat } from './clocks/heartbeat.js';
import type { GameKind } from './game-kind.js';
import { GameQueues, tooBusy } from './game-queues.js';
import { WakeUps } from './live/wake-ups.js';
import { presentCommit } from './present.js';
import { type Change, GameStore } from './store/game-store.js';
import type { StoredGame } from './store/stored-game.js';

const MAX_ATTEMPTS = 10;
const CACHE_BYTES = 24 * 2 ** 20;

/** One attempt to change a game. */
export interface Edit<G extends GameTypes> {
  game: StoredGame<G>;
  rules: Rules<G>;
  /**
   * True on the first attempt, whose game may come from memory and be out of date. That is safe:
   * the commit checks everything again, and a rejection is only believed on a later attempt.
   */
  isGuess: boolean;
  referee(entropy?: string): Referee<G>;
  /** Null when the game has changed meanwhile. */
  commit(referee: Referee<G>, extras?: Partial<Change<G>>): Promise<StoredGame<G> | null>;
}

/** Makes changes to a game apply one at a time, across any number of servers. */
@Injectable()
export class GameEditor {
  private readonly queues = new GameQueues();
  /** The last version that this server wrote, which saves the next move a read. */
  private readonly recent = new LRUCache<string, StoredGame>({
    maxSize: CACHE_BYTES,
    sizeCalculation: roughBytes,
  });

  constructor(
    private readonly store: GameStore,
    private readonly dice: DiceService,
    private readonly heartbeat: Heartbeat,
    private readonly wakeUps: WakeUps,
    private readonly metrics: Metrics,
    private readonly sql: Sql,
  ) {
    wakeUps.on('changedElsewhere', (gameId) => this.recent.delete(gameId));
  }

  /** Calls `attempt` until it gives a result. It gives null when its commit was too late. */
  edit<G extends GameTypes, Result>(
    kind: GameKind<G>,
    gameId: string,
    attempt: (edit: Edit<G>) => Promise<Result | null>,
  ): Promise<Result> {
    return this.queues.run(gameId, async () => {
      for (let count = 0; count <= MAX_ATTEMPTS; count += 1) {
        const edit = await this.open(kind, gameId, count === 0);
        if (edit.game.overdue) {
          await this.settleDeadline(edit);
          continue;
        }
        try {
          const result = await attempt(edit);
          if (result !== null) return result;
        } catch (error) {
          const mayBeStale = error instanceof Rejection && error.code !== 'unavailable';
          if (!(edit.isGuess && mayBeStale)) throw error;
        }
      }
      throw tooBusy();
    });
  }

  /** Commits what follows from a passed deadline, unless another server already has. */
  async enforceDeadline(kind: GameKind, gameId: string): Promise<void> {
    await this.edit(kind, gameId, ({ isGuess }) => Promise.resolve(isGuess ? null : true));
  }

  refereeFor<G extends GameTypes>(
    equipment: Equipment<G>,
    match: Match<G>,
    dice: GameDice | null,
    entropy?: string,
  ): Referee<G> {
    return new Referee(
      equipment,
      match,
      (roll) => {
        if (!dice) throw new Error('The rules rolled in a game that declares no dice.');
        return this.dice.faces(dice, roll);
      },
      entropy,
    );
  }

  remember(game: StoredGame): void {
    if (game.match.status !== 'finished') this.recent.set(game.setup.id, game);
  }

  private async open<G extends GameTypes>(
    kind: GameKind<G>,
    gameId: string,
    isGuess: boolean,
  ): Promise<Edit<G>> {
    const known = isGuess ? this.recent.get(gameId) : undefined;
    const game =
      known?.setup.kind === kind.kind
        ? (known as StoredGame<G>)
        : await this.store.load(kind, gameId);
    const equipment = withBotsOffTheClock(await kind.equip(game.options), game, this.sql);
    const { rules } = equipment;
    return {
      game,
      rules,
      isGuess,
      referee: (entropy) => this.refereeFor(equipment, game.match, game.setup.dice, entropy),
      commit: ({ match, events, restartsClock }, extras) =>
        this.commit(game, rules, { match, events, restartsClock, ...extras }),
    };
  }

  private async commit<G extends GameTypes>(
    game: StoredGame<G>,
    rules: Rules<G>,
    change: Change<G>,
  ): Promise<StoredGame<G> | null> {
    this.recent.delete(game.setup.id);
    const committed = await this.store.commit(game, rules, change);
    if (committed) {
      this.remember(committed);
      this.wakeUps.announce(game.setup.id, () => presentCommit(committed, rules, change.events));
    } else this.metrics.conflicts.inc();
    return committed;
  }

  private async settleDeadline(edit: Edit<GameTypes>): Promise<void> {
    const referee = edit.referee();
    const { deadline } = edit.game;
    // Nobody could have moved while the whole service was down.
    if (deadline && deadline <= (await this.heartbeat.beat())) referee.restartClock();
    else await referee.timeOut();
    await edit.commit(referee, { settlesDeadline: true });
  }
}

function roughBytes({ checkpoint, setup: { dice } }: StoredGame): number {
  const scriptBytes = dice?.mode === 'scripted' ? 8 * dice.script.length : 0;
  return 2500 + scriptBytes + 4 * (checkpoint.stateBytes + checkpoint.eventBytesSince);
}
