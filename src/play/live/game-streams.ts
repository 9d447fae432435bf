import type { OutgoingHttpHeaders } from 'node:http';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Settings } from '../../config/settings.js';
import { Sql } from '../../database/sql.js';
import { invalidField, Rejection } from '../../common/rejection.js';
import { EVENT_STREAM_HEADERS, retryLater } from '../../http/event-stream.js';
import { Log } from '../../logging/log.js';
import { Metrics } from '../../metrics/metrics.js';
import { PeriodicTask } from '../../workers/periodic-task.js';
import type { GameCall } from '../game-call.js';
import type { GameKind } from '../game-kind.js';
import { GameReader } from '../game-reader.js';
import { GameStore } from '../store/game-store.js';
import { GameFeed } from './game-feed.js';
import { WakeUps } from './wake-ups.js';

const TICK_MS = 250;
const POLL_TICKS = 3000 / TICK_MS;
const KEEP_ALIVE_TICKS = 15_000 / TICK_MS;

const CHANGED_GAMES = {
  name: 'changed-games',
  text: `
    SELECT id FROM unnest($1::uuid[], $2::int[]) AS seen(id, version)
    WHERE version IS DISTINCT FROM (SELECT version FROM games WHERE id = seen.id)`,
};

/** Opens event streams, and keeps them fed and alive. */
@Injectable()
export class GameStreams implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly feeds = new Map<string, GameFeed>();
  private readonly poll: PeriodicTask;
  private keepAliveTimer?: NodeJS.Timeout;
  private openCount = 0;

  constructor(
    private readonly settings: Settings,
    private readonly sql: Sql,
    private readonly store: GameStore,
    private readonly reader: GameReader,
    private readonly metrics: Metrics,
    private readonly log: Log,
    wakeUps: WakeUps,
  ) {
    wakeUps.on('changed', (gameId, update) => {
      const feed = this.feeds.get(gameId);
      if (update) feed?.offer(update());
      else feed?.wake();
    });
    const pollShare = this.inShares(POLL_TICKS, (feeds) => this.wakeChanged(feeds));
    this.poll = new PeriodicTask('Polling streamed games', TICK_MS, log, pollShare);
  }

  onApplicationBootstrap(): void {
    this.poll.start();
    const keepShareAlive = this.inShares(KEEP_ALIVE_TICKS, (feeds) => {
      for (const feed of feeds.values()) feed.keepAlive();
    });
    this.keepAliveTimer = setInterval(keepShareAlive, TICK_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.keepAliveTimer);
    for (const feed of this.feeds.values()) feed.close('unavailable');
    await this.poll.stop();
  }

  async open(
    kind: GameKind,
    call: GameCall,
    after: number | undefined,
    reply: FastifyReply,
  ): Promise<void> {
    const resumed = lastEventId(call);
    const asked = resumed ?? after;
    const { id, version, status } = await this.store.row(kind, call.gameId);
    if (asked !== undefined && asked >= version && status === 'finished') {
      reply.code(204).send();
      return;
    }
    if (asked !== undefined && asked > version) {
      const message = `The cursor is past the game’s last event, which is ${version}.`;
      throw invalidField(resumed === undefined ? 'after' : 'Last-Event-ID', message);
    }
    if (this.poll.stopped || this.openCount >= this.settings.maxStreams) {
      throw new Rejection('unavailable', 'This server takes no more streams. Retry shortly.');
    }
    // Node never closes a response that waits behind another, so it would be counted for good.
    if (!reply.raw.socket) {
      throw new Rejection('unavailable', 'A stream cannot be pipelined behind another request.');
    }

    const { raw: response, request } = reply.headers(EVENT_STREAM_HEADERS).hijack();
    if (response.destroyed) return;
    response.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders);
    if (request.method === 'HEAD') {
      response.end();
      return;
    }
    response.write(retryLater(1, 'open'));
    this.countStreams(1);
    response.on('close', () => this.countStreams(-1));
    this.feedOf(kind, id).add(response, asked ?? version);
  }

  private countStreams(change: number): void {
    this.openCount += change;
    this.metrics.openStreams.set(this.openCount);
  }

  private feedOf(kind: GameKind, gameId: string): GameFeed {
    const forget = (): boolean => this.feeds.delete(gameId);
    const feed =
      this.feeds.get(gameId) ?? new GameFeed(kind, gameId, this.reader, this.log, forget);
    this.feeds.set(gameId, feed);
    return feed;
  }

  /** Each call does `work` for the next share of the feeds, so that it never comes as a burst. */
  private inShares<Result>(
    count: number,
    work: (feeds: Map<string, GameFeed>) => Result,
  ): () => Result {
    let share = 0;
    return () => {
      share = (share + 1) % count;
      const feeds = new Map<string, GameFeed>();
      this.feeds.forEach((feed, gameId) => {
        if (parseInt(gameId.slice(0, 4), 16) % count === share) feeds.set(gameId, feed);
      });
      return work(feeds);
    };
  }

  /** Covers for lost wake-ups. */
  private async wakeChanged(feeds: Map<string, GameFeed>): Promise<void> {
    if (feeds.size === 0) return;
    const versions = [...feeds.values()].map((feed) => feed.version);
    const changed = await this.sql.rows<{ id: string }>(CHANGED_GAMES, [...feeds.keys()], versions);
    for (const { id } of changed) this.feeds.get(id)?.wake();
  }
}

function lastEventId(call: GameCall): number | undefined {
  const header = call.header('Last-Event-ID');
  if (!header) return undefined;
  if (/^\d{1,10}$/.test(header)) return Number(header);
  throw invalidField('Last-Event-ID', 'Last-Event-ID must be the id of a message: a whole number.');
}
