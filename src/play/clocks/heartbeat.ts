import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { at } from '../../common/at.js';
import { Sql, type Statement } from '../../database/sql.js';
import { EventLoopDelay } from '../../limits/event-loop-delay.js';
import { PendingMoves } from '../../limits/pending-moves.js';
import { DatabaseClock } from './database-clock.js';
import type { ServerBeatEntity } from './server-beat.entity.js';

/** This long with no server able to write counts as an outage of the whole service. */
const OUTAGE = `interval '2 seconds'`;
/** No clock waits for a server that has been silent for this long, or since before an outage. */
const SILENCE = `interval '30 seconds'`;
/** Most moves are answered within this time, so a beat has few to list. */
const YOUNG_MOVE_MS = 100;

const NOW = { name: 'now', text: 'SELECT now()' };

const BEAT = {
  name: 'heartbeat',
  text: `
    WITH gap AS (
      INSERT INTO outages
      SELECT beat_at, now() FROM heartbeat WHERE id AND now() - beat_at > ${OUTAGE}
      ON CONFLICT DO NOTHING
    ), shedding AS (
      INSERT INTO outages SELECT $4::timestamptz, now() WHERE $4::timestamptz < now()
      ON CONFLICT (started_at) DO UPDATE SET ended_at = greatest(outages.ended_at, now())
    ), own AS (
      INSERT INTO server_beats (id, seen_until, pending_moves) VALUES ($1, $2, $3)
      ON CONFLICT (id) DO UPDATE SET seen_until = $2, pending_moves = $3
    )
    INSERT INTO heartbeat (id, beat_at, resumed_at) VALUES (true, now(), now())
    ON CONFLICT (id) DO UPDATE SET
      beat_at = greatest(heartbeat.beat_at, now()),
      resumed_at = CASE WHEN now() - heartbeat.beat_at > ${OUTAGE}
        THEN now() ELSE heartbeat.resumed_at END
    RETURNING now(), resumed_at AS "resumedAt",
      (SELECT coalesce(json_agg(json_build_object(
        'seenUntil', extract(epoch FROM seen_until) * 1000, 'pendingMoves', pending_moves)), '[]')
      FROM server_beats WHERE id <> $1 AND
        seen_until > greatest(now() - ${SILENCE}, heartbeat.resumed_at)) AS others`,
};

const LEAVE = { name: 'leave', text: 'DELETE FROM server_beats WHERE id = $1' };

export interface Beat {
  /** When the service last came back from an outage. */
  resumedAt: Date;
  others: { seenUntil: number; pendingMoves: ServerBeatEntity['pendingMoves'] }[];
}

/** Tells a player who was too slow from a server that was slow or away. */
@Injectable()
export class Heartbeat {
  readonly clock = new DatabaseClock();
  private readonly serverId = randomUUID();
  private underWay?: Promise<Beat>;
  private sheddingSince?: { moment: number; time: Date };

  constructor(
    private readonly sql: Sql,
    private readonly eventLoop: EventLoopDelay,
    private readonly pendingMoves: PendingMoves,
  ) {}

  /** Records that this server is up and how far it has got, and reads the same of the others. */
  beat(): Promise<Beat> {
    this.underWay ??= this.write().finally(() => (this.underWay = undefined));
    return this.underWay;
  }

  /** Whether this server has yet to answer a move that reached it before this game's deadline. */
  holdsTimelyMove(gameId: string, deadline: Date): boolean {
    const moves = this.pendingMoves.receivedBefore(this.clock.momentAt(deadline));
    return moves.some((move) => move.gameId === gameId);
  }

  /** Whether some server may still hold a move that reached it before this game's deadline. */
  mayHoldTimelyMove({ others }: Beat, gameId: string, deadline: Date): boolean {
    const [moment, time] = [this.clock.momentAt(deadline), deadline.getTime()];
    return (
      this.eventLoop.earliestArrival(performance.now()) < moment ||
      this.holdsTimelyMove(gameId, deadline) ||
      others.some(
        ({ seenUntil, pendingMoves }) =>
          seenUntil < time || pendingMoves.some(([id, at]) => id === gameId && at < time),
      )
    );
  }

  /** Says that this server holds no more moves, so that no clock waits for it. */
  async leave(): Promise<void> {
    if (this.clock.isSet) await this.sql.rows(LEAVE, this.serverId);
  }

  private async write(): Promise<Beat> {
    if (!this.clock.isSet) await this.query(NOW);
    const now = performance.now();
    const seenUntil = this.eventLoop.earliestArrival(now) - YOUNG_MOVE_MS;
    const pending = this.pendingMoves
      .receivedBefore(seenUntil)
      .map(({ gameId, receivedAt }) => [gameId, this.clock.timeAt(receivedAt)]);
    const seenTime = new Date(this.clock.timeAt(seenUntil));
    const values = [this.serverId, seenTime, JSON.stringify(pending), this.sheddingStart(now)];
    return this.query<Beat>(BEAT, ...values);
  }

  /** It is the key of the outage's row, so it must not shift as the clock's offset narrows. */
  private sheddingStart(now: number): Date | null {
    const moment = this.pendingMoves.sheddingSince(now);
    if (moment === undefined) return null;
    if (this.sheddingSince?.moment !== moment) {
      this.sheddingSince = { moment, time: new Date(this.clock.timeAt(moment)) };
    }
    return this.sheddingSince.time;
  }

  private async query<Row>(statement: Statement, ...values: unknown[]): Promise<Row> {
    const askedAt = performance.now();
    const row = at(await this.sql.rows<Row & { now: Date }>(statement, ...values), 0);
    this.clock.observe(row.now, askedAt, performance.now());
    return row;
  }
}
