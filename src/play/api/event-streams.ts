import type { OutgoingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { invalidField, RateLimited, Rejection } from '../../common/rejection.js';
import { Settings } from '../../config/settings.js';
import { EVENT_STREAM_HEADERS, retryLater } from '../../http/event-stream.js';
import { Metrics } from '../../metrics/metrics.js';
import type { GameKind } from '../game-kind.js';
import { GameFeeds } from '../live/game-feeds.js';
import { GameReader } from '../queries/game-reader.js';
import { EventStream } from './event-stream.js';

const KEEP_ALIVE_MS = 15_000;
const FULL_RETRY_MS = 5000;

/** Opens event streams, and counts them. */
@Injectable()
export class EventStreams {
  private openCount = 0;
  private readonly openByClient = new Map<string | null, number>();

  constructor(
    private readonly settings: Settings,
    private readonly reader: GameReader,
    private readonly feeds: GameFeeds,
    private readonly metrics: Metrics,
  ) {}

  async open(
    kind: GameKind,
    gameId: string,
    after: number | undefined,
    reply: FastifyReply,
  ): Promise<void> {
    const resumed = lastEventId(reply.request.headers['last-event-id']);
    const cursor = resumed ?? after;
    const { id, version, status } = await this.reader.progress(kind, gameId);
    if (cursor !== undefined && cursor >= version && status === 'finished') {
      reply.code(204).send();
      return;
    }
    if (cursor !== undefined && cursor > version) {
      const message = `The cursor is past the game’s last event, which is ${version}.`;
      throw invalidField(resumed === undefined ? 'after' : 'Last-Event-ID', message);
    }
    if (this.feeds.isStopping || this.openCount >= this.settings.maxStreams) {
      throw new Rejection('unavailable', 'This server takes no more streams. Retry shortly.');
    }
    const { principal, arrival } = reply.request;
    const client = principal.isAdmin ? null : principal.client;
    const { maxStreamsPerAddress: share } = this.settings;
    if (client !== null && (this.openByClient.get(client) ?? 0) >= share) {
      throw new RateLimited(`The limit is ${share} open streams for each address.`, FULL_RETRY_MS);
    }
    // Node never closes a response that waits behind another, so it would be counted forever.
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
    const stream = new EventStream(response, arrival.budget);
    const subscription = this.feeds.subscribe(kind, id, cursor ?? version, stream);
    const keepAlive = setInterval(() => stream.keepAlive(), KEEP_ALIVE_MS).unref();
    this.count(client, 1);
    response.on('drain', () => {
      stream.drained();
      subscription.resume();
    });
    response.on('close', () => {
      clearInterval(keepAlive);
      subscription.cancel();
      this.count(client, -1);
    });
  }

  private count(client: string | null, change: number): void {
    const own = (this.openByClient.get(client) ?? 0) + change;
    if (own > 0) this.openByClient.set(client, own);
    else this.openByClient.delete(client);
    this.openCount += change;
    this.metrics.openStreams.set(this.openCount);
  }
}

function lastEventId(header: unknown): number | undefined {
  if (typeof header !== 'string' || header === '') return undefined;
  if (/^\d{1,10}$/.test(header)) return Number(header);
  throw invalidField('Last-Event-ID', 'Last-Event-ID must be the id of a message: a whole number.');
}
