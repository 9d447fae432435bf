import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Sql } from '../../database/sql.js';
import { type Match, replay, waitingOn } from '../../engine/match.js';
import { nameKey } from '../../common/names.js';
import { Rejection } from '../../common/rejection.js';
import type { GameEvent } from '../../engine/events.js';
import type { GameTypes, Rules } from '../../engine/rules.js';
import type { GameKind } from '../game-kind.js';
import { checkpointOf, extendCheckpoint, restoreState, saveState } from './checkpoint.js';
import type { GameWrite } from './commit-statement.js';
import { EventLog } from './event-log.js';
import { GameNameEntity } from './game-name.entity.js';
import type { GameEntity } from './game.entity.js';
import { GroupCommit } from './group-commit.js';
import { ReceiptEntity } from './receipt.entity.js';
import { rowStatement } from './row-statement.js';
import { setupOf, type StoredGame } from './stored-game.js';

/** Deleting more might outlast a statement's usual timeout. */
const LONG_GAME_EVENTS = 100_000;

const DELETE_GAME = {
  name: 'delete-game',
  text: 'DELETE FROM games WHERE id = $1 AND version = $2 RETURNING id',
};
/** Bots can open a game with thousands of events, for which TypeORM is slow to build a statement. */
const INSERT_FIRST_EVENTS = `
  INSERT INTO events (game_id, seq, at, data)
  SELECT $1, seq, $2, data FROM json_array_elements($3) WITH ORDINALITY AS event(data, seq)`;

/** What the referee worked out, and what else commits with it. */
export interface Change<G extends GameTypes> {
  match: Match<G>;
  events: GameEvent[];
  restartsClock: boolean;
  settlesDeadline?: boolean;
  joined?: { seat: number; name: string; tokenHash: string };
  receipt?: Pick<ReceiptEntity, 'key' | 'fingerprint'>;
}

export type NewGameRow = Pick<
  GameEntity,
  | 'id'
  | 'visibility'
  | 'ranked'
  | 'diceMode'
  | 'diceSeed'
  | 'diceScript'
  | 'turnSeconds'
  | 'hostTokenHash'
  | 'hostSeats'
  | 'seatTokenHashes'
>;

export function noSuchGame(kind: string): Rejection {
  return new Rejection(
    'not-found',
    `There is no ${kind} game with this id. It may be of another kind, or deleted.`,
  );
}

/** Reads and writes whole games. */
@Injectable()
export class GameStore {
  constructor(
    private readonly dataSource: DataSource,
    private readonly sql: Sql,
    private readonly eventLog: EventLog,
    private readonly groupCommit: GroupCommit,
  ) {}

  async row<Options extends object>(
    kind: GameKind<GameTypes, Options>,
    id: string,
  ): Promise<GameEntity & Options> {
    const statement = rowStatement(kind.repository.metadata);
    const [row] = await this.sql.rows<GameEntity & Options>(statement, id, kind.kind);
    if (!row) throw noSuchGame(kind.kind);
    return row;
  }

  async load<G extends GameTypes, Options extends object>(
    kind: GameKind<G, Options>,
    id: string,
  ): Promise<StoredGame<G, Options>> {
    const row = await this.row(kind, id);
    const { rules } = await kind.equip(kind.optionsOf(row));
    const since = await this.eventLog.all(id, { after: row.stateVersion, upTo: row.version });
    // The game was deleted between the two reads.
    if (row.stateVersion + since.length < row.version) throw noSuchGame(kind.kind);
    const events = since.map(({ data }) => data);
    const { state } = replay(rules, matchOf(row, restoreState(rules, row.state)), events);
    return storedGame(kind, row, matchOf(row, state), events);
  }

  receipt(gameId: string, key: string): Promise<ReceiptEntity | null> {
    return this.dataSource.manager.findOneBy(ReceiptEntity, { gameId, key });
  }

  async insert<G extends GameTypes, Options extends object>(
    kind: GameKind<G, Options>,
    rules: Rules<G>,
    fixed: NewGameRow & Options,
    { match, events }: Change<G>,
  ): Promise<StoredGame<G, Options>> {
    return this.dataSource.transaction(async (manager) => {
      const [{ now }] = await manager.query<[{ now: Date }]>('SELECT now()::timestamptz(3) AS now');
      const isActive = match.status === 'active';
      const turnMs = isActive && fixed.turnSeconds ? fixed.turnSeconds * 1000 : null;
      const row: GameEntity & Options = {
        ...fixed,
        ...match,
        kind: kind.kind,
        waitingOn: waitingOn(rules, match),
        state: saveState(rules, match.state),
        stateVersion: match.version,
        deadline: turnMs ? new Date(now.getTime() + turnMs) : null,
        overdue: false,
        createdAt: now,
        updatedAt: now,
        idleSince: isActive ? null : now,
      };
      const { id: gameId, visibility } = row;
      const names = match.players.flatMap(({ name }) => (name === null ? [] : nameKey(name)));
      await manager.insert<object>(kind.repository.target, row);
      await manager.query(INSERT_FIRST_EVENTS, [gameId, now, JSON.stringify(events)]);
      await manager.insert(
        GameNameEntity,
        names.map((key) => ({ gameId, nameKey: key, kind: row.kind, visibility, createdAt: now })),
      );
      return storedGame(kind, row, match, []);
    });
  }

  /** The game after the change, or null when `game` was no longer the game to change. */
  async commit<G extends GameTypes, Options extends object>(
    game: StoredGame<G, Options>,
    rules: Rules<G>,
    change: Change<G>,
  ): Promise<StoredGame<G, Options> | null> {
    const { match, events, joined, receipt } = change;
    const playersChanged = match.players !== game.match.players;
    // Events are replayed onto a checkpoint with today's players, so a change of players ends it.
    const extended = playersChanged ? null : extendCheckpoint(game.checkpoint, events);
    const write: GameWrite = {
      id: game.setup.id,
      fromVersion: game.match.version,
      version: match.version,
      status: match.status,
      waitingOn: waitingOn(rules, match),
      winnerSeat: match.winnerSeat,
      endReason: match.endReason,
      rollCount: match.rollCount,
      faceCount: match.faceCount,
      restartsClock: change.restartsClock,
      settlesDeadline: change.settlesDeadline ?? false,
      events,
      state: extended ? undefined : saveState(rules, match.state),
      players: playersChanged ? match.players : undefined,
      seatTokenHashes: joined && game.seatTokenHashes.with(joined.seat, joined.tokenHash),
      joinedNameKey: joined && nameKey(joined.name),
      receiptKey: receipt?.key,
      fingerprint: receipt?.fingerprint,
      results: game.setup.ranked ? resultsOf(match) : undefined,
    };
    const written = await this.groupCommit.write(write);
    if (!written) return null;
    return {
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
  }

  /** False when the game has changed since it was read. */
  async delete({ setup, match }: StoredGame): Promise<boolean> {
    const run = match.version > LONG_GAME_EVENTS ? 'slowRows' : 'rows';
    return (await this.sql[run](DELETE_GAME, setup.id, match.version)).length === 1;
  }
}

function matchOf<G extends GameTypes>(row: GameEntity, state: G['state']): Match<G> {
  const { version, status, players, winnerSeat, endReason, rollCount, faceCount } = row;
  return { version, status, players, winnerSeat, endReason, rollCount, faceCount, state };
}

function storedGame<G extends GameTypes, Options extends object>(
  kind: GameKind<G, Options>,
  row: GameEntity & Options,
  match: Match<G>,
  eventsSinceState: GameEvent[],
): StoredGame<G, Options> {
  return {
    setup: setupOf(row),
    options: kind.optionsOf(row),
    match,
    waitingOn: row.waitingOn,
    seatTokenHashes: row.seatTokenHashes,
    deadline: row.deadline,
    overdue: row.overdue,
    updatedAt: row.updatedAt,
    checkpoint: checkpointOf(row.state, eventsSinceState),
  };
}

function resultsOf({
  status,
  endReason,
  players,
  winnerSeat,
}: Match<GameTypes>): GameWrite['results'] {
  if (status !== 'finished' || endReason === 'abandoned') return undefined;
  return players.flatMap(({ seat, name }) =>
    name === null ? [] : { name, nameKey: nameKey(name), won: seat === winnerSeat ? 1 : 0 },
  );
}
