import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { nameKey } from '../../common/names.js';
import { Rejection } from '../../common/rejection.js';
import { isForeignKeyViolation } from '../../database/failures.js';
import { Sql } from '../../database/sql.js';
import { replay } from '../../engine/match.js';
import type { GameTypes } from '../../engine/rules.js';
import { noSuchGame } from '../game-id.js';
import type { GameKind } from '../game-kind.js';
import { checkpointOf, extendCheckpoint, restoreState } from './checkpoint.js';
import { EventLog } from './event-log.js';
import { GameCache } from './game-cache.js';
import { GameChanges } from './game-changes.js';
import { GameNameEntity } from './game-name.entity.js';
import { type CommitExtras, type Decision, gameWrite } from './game-write.js';
import type { GameEntity } from './game.entity.js';
import { GroupCommit } from './group-commit.js';
import { type NewGameColumns, newGameRow } from './new-game-row.js';
import { ReceiptEntity } from './receipt.entity.js';
import { ResultWriters } from './result-writers.js';
import { matchOf, type StoredGame, storedGame } from './stored-game.js';
import { WriteConflict } from './write-conflict.js';

/** Deleting a game with more events than this might outlast a statement's usual timeout. */
const LONG_GAME_EVENTS = 100_000;

const DELETE_GAME = {
  name: 'delete-game',
  text: 'DELETE FROM games WHERE id = $1 AND version = $2 RETURNING id',
};

/** The deadline moves 30 s ahead, because a solve may take up to 25 s. */
const POSTPONE_DEADLINE = {
  name: 'postpone-deadline',
  text: `
    UPDATE games SET deadline = greatest(deadline, now() + interval '30 seconds')
    WHERE id = $1 AND version = $2 AND deadline > now()`,
};

/** Reads and writes whole games: the row from its kind's repository, and what belongs to it. */
@Injectable()
export class GameStore {
  constructor(
    private readonly dataSource: DataSource,
    private readonly sql: Sql,
    private readonly eventLog: EventLog,
    private readonly groupCommit: GroupCommit,
    private readonly resultWriters: ResultWriters,
    private readonly cache: GameCache,
    private readonly changes: GameChanges,
  ) {}

  /** The game as this server last saw it. Another server may have changed it since. */
  cached<G extends GameTypes>(kind: GameKind<G>, id: string): StoredGame<G> | undefined {
    const game = this.cache.get(id);
    return game?.setup.kind === kind.kind ? (game as StoredGame<G>) : undefined;
  }

  async row<Options extends object>(
    kind: GameKind<GameTypes, Options>,
    id: string,
  ): Promise<GameEntity & Options> {
    const row = await kind.repository.find(id);
    if (!row) throw noSuchGame(kind.kind);
    return row;
  }

  async load<G extends GameTypes, Options extends object>(
    kind: GameKind<G, Options>,
    id: string,
  ): Promise<StoredGame<G, Options>> {
    const row = await this.row(kind, id);
    const options = kind.repository.optionsOf(row);
    const { rules } = await kind.equip(options);
    const since = await this.eventLog.all(id, { after: row.stateVersion, upTo: row.version });
    // The game was deleted between the two reads.
    if (row.stateVersion + since.length < row.version) throw noSuchGame(kind.kind);
    const events = since.map(({ data }) => data);
    const { state } = replay(rules, matchOf(row, restoreState(rules, row.state)), events);
    return storedGame(row, options, matchOf(row, state), checkpointOf(row.state, events));
  }

  findReceipt(gameId: string, key: string): Promise<ReceiptEntity | null> {
    return this.dataSource.manager.findOneBy(ReceiptEntity, { gameId, key });
  }

  /** Stores a new game in the caller's `transaction`, or else in one of its own. */
  async insert<G extends GameTypes, Options extends object>(
    kind: GameKind<G, Options>,
    columns: NewGameColumns,
    options: Options,
    decision: Decision<G>,
    transaction?: EntityManager,
  ): Promise<StoredGame<G, Options>> {
    const insertRows = async (manager: EntityManager): Promise<StoredGame<G, Options>> => {
      const [{ now }] = await manager.query<[{ now: Date }]>('SELECT now()::timestamptz(3) AS now');
      const row = newGameRow(kind.kind, columns, decision, now);
      await kind.repository.insert(row, options, manager).catch(explainLostDefinition);
      await this.eventLog.insertFirst(row.id, now, decision.events, manager);
      await manager.insert(GameNameEntity, namesOf(row));
      return storedGame(row, options, decision.match, checkpointOf(row.state));
    };
    // The caller's transaction may yet roll back, so its game is not cached.
    if (transaction) return insertRows(transaction);
    const game = await this.dataSource.transaction(insertRows);
    this.cache.set(game);
    return game;
  }

  /**
   * Commits a decision, and gives the game after it. Throws `WriteConflict` if the game's version
   * has moved, its deadline has passed, or it already has the receipt.
   */
  async commit<G extends GameTypes, Options extends object>(
    game: StoredGame<G, Options>,
    decision: Decision<G>,
    extras: CommitExtras,
  ): Promise<StoredGame<G, Options>> {
    const { rules, match, events } = decision;
    // Events are replayed onto a checkpoint with the current players, so a change of players ends it.
    const extended =
      match.players === game.match.players ? extendCheckpoint(game.checkpoint, events) : null;
    const write = gameWrite(game, decision, extras, extended === null);
    if (match.status === 'finished') write.results = this.resultWriters.rowsFor(game.setup, match);

    // Unless the write is known to have worked, the cached game cannot be trusted.
    this.cache.delete(game.setup.id);
    const written = await this.groupCommit.write(write);
    if (!written) throw new WriteConflict();

    const committed = {
      setup: game.setup,
      options: game.options,
      match,
      waitingOn: write.waitingOn,
      seatTokenHashes: write.seatTokenHashes ?? game.seatTokenHashes,
      deadline: written.deadline,
      overdue: false,
      updatedAt: written.updatedAt,
      checkpoint: extended ?? checkpointOf(write.state),
    };
    this.changes.publish({ gameId: game.setup.id, commit: { game: committed, rules, events } });
    return committed;
  }

  async postponeDeadline({ setup, match }: StoredGame): Promise<void> {
    await this.sql.rows(POSTPONE_DEADLINE, setup.id, match.version);
  }

  /** Throws `WriteConflict` if the game has changed since it was read. */
  async delete({ setup, match }: StoredGame): Promise<void> {
    const run = match.version > LONG_GAME_EVENTS ? 'slowRows' : 'rows';
    const deleted = await this.sql[run](DELETE_GAME, setup.id, match.version);
    if (deleted.length === 0) throw new WriteConflict();
    this.changes.publish({ gameId: setup.id });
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
