import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { nameKey } from '../../common/names.js';
import { Rejection } from '../../common/rejection.js';
import { finish } from '../../common/steps.js';
import { Settings } from '../../config/settings.js';
import { isForeignKeyViolation } from '../../database/failures.js';
import type { GameTypes } from '../../engine/rules.js';
import { FairQueue } from '../../limits/fair-queue.js';
import { Meter } from '../../limits/meter.js';
import { WaitingLine } from '../../limits/waiting-line.js';
import type { GameKind } from '../game-kind.js';
import { saveState } from './checkpoint.js';
import { EventLog } from './event-log.js';
import { GameCache } from './game-cache.js';
import { GameNameEntity } from './game-name.entity.js';
import type { Decision } from './game-write.js';
import type { GameEntity } from './game.entity.js';
import { type NewGameColumns, newGameRow } from './new-game-row.js';
import { type StoredGame, storedGame } from './stored-game.js';

/** Past this many under way, new ones are held back. One client alone cannot reach it. */
const BACKLOG = 48;

/** Stores new games. */
@Injectable()
export class NewGames {
  /** Each holds a connection for several round trips, so they get only half of the pool. */
  private readonly transactions: FairQueue;
  private underWay = 0;

  constructor(
    settings: Settings,
    private readonly dataSource: DataSource,
    private readonly eventLog: EventLog,
    private readonly cache: GameCache,
    private readonly meter: Meter,
    private readonly line: WaitingLine,
  ) {
    this.transactions = new FairQueue({
      what: 'creations of games',
      slots: Math.floor(settings.databasePoolSize / 2),
      maxWaiting: 512,
      maxWaitingPerClient: 32,
      maxWaitMs: 4000,
    });
  }

  /** In the caller's `transaction`, or else in one of its own. */
  async insert<G extends GameTypes, Options extends object>(
    kind: GameKind<G, Options>,
    columns: NewGameColumns,
    options: Options,
    decision: Decision<G>,
    transaction?: EntityManager,
  ): Promise<StoredGame<G, Options>> {
    const { rules, match, events } = decision;
    const { saved, checkpoint } = finish(saveState(rules, match.state));
    const eventsJson = JSON.stringify(events);
    const insertRows = async (manager: EntityManager): Promise<StoredGame<G, Options>> => {
      const [{ now }] = await manager.query<[{ now: Date }]>('SELECT now()::timestamptz(3) AS now');
      const row = newGameRow(kind.kind, columns, decision, saved, now);
      await kind.repository.insert(row, options, manager).catch(explainLostDefinition);
      await this.eventLog.insertFirst(row.id, now, eventsJson, manager);
      await manager.insert(GameNameEntity, namesOf(row));
      const rows = 1 + events.length + match.players.length;
      this.meter.chargeStored(JSON.stringify(row).length + eventsJson.length, rows);
      return storedGame(row, options, match, checkpoint);
    };
    // The caller's transaction may yet roll back, so its game is not cached.
    if (transaction) return insertRows(transaction);
    const game = await this.inOwnTransaction(insertRows);
    this.cache.set(game);
    return game;
  }

  private async inOwnTransaction<Result>(
    work: (manager: EntityManager) => Promise<Result>,
  ): Promise<Result> {
    this.line.holdCreations((this.underWay += 1) > BACKLOG);
    try {
      return await this.transactions.run(this.meter.payer, () => this.dataSource.transaction(work));
    } finally {
      this.line.holdCreations((this.underWay -= 1) > BACKLOG);
    }
  }
}

function namesOf({ id, kind, visibility, createdAt, players }: GameEntity): GameNameEntity[] {
  return players.flatMap(({ name }) =>
    name === null ? [] : { gameId: id, nameKey: nameKey(name), kind, visibility, createdAt },
  );
}

function explainLostDefinition(error: unknown): never {
  if (!isForeignKeyViolation(error)) throw error;
  throw new Rejection('unknown-reference', 'The game’s definition has just been deleted.');
}
