import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Client } from 'pg';
import { DatabaseHost } from '../../database/database-host.js';
import { Sql } from '../../database/sql.js';
import { Log } from '../../logging/log.js';
import { PeriodicTask } from '../../workers/periodic-task.js';
import type { Update } from '../present.js';

const CHANNEL = 'parlour_games';
const NOTIFY = { name: 'wake-up', text: `SELECT pg_notify('${CHANNEL}', $1)` };
/** A payload holds under 8,000 bytes. */
const IDS_PER_PAYLOAD = 200;
const SEND_PAUSE_MS = 20;
const MAX_UNSENT = 20_000;
const LISTENER_CHECK_MS = 1000;

interface Events {
  /** By this server, which may have the update at hand, or by another. */
  changed: [gameId: string, update?: () => Update];
  changedElsewhere: [gameId: string];
}

/**
 * Spreads word that a game has changed. A wake-up carries no data and may be lost: whoever hears
 * one reads the database, and polls it too. NOTIFY goes out after the commit and in batches,
 * because inside commits it would make them all take turns.
 */
@Injectable()
export class WakeUps
  extends EventEmitter<Events>
  implements OnApplicationBootstrap, OnModuleDestroy
{
  private readonly serverId = randomUUID();
  private readonly unsent = new Set<string>();
  private readonly listening: PeriodicTask;
  private listener?: Client;
  private sending = false;

  constructor(
    private readonly database: DatabaseHost,
    private readonly sql: Sql,
    log: Log,
  ) {
    super();
    const listen = (): Promise<void> => this.keepListening();
    this.listening = new PeriodicTask('Listening to other servers', LISTENER_CHECK_MS, log, listen);
  }

  onApplicationBootstrap(): void {
    if (!this.database.embedded) this.listening.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.listening.stop();
    this.dropListener();
  }

  announce(gameId: string, update?: () => Update): void {
    this.emit('changed', gameId, update);
    if (this.database.embedded || this.unsent.size >= MAX_UNSENT) return;
    this.unsent.add(gameId);
    if (!this.sending) void this.send();
  }

  private async send(): Promise<void> {
    this.sending = true;
    const ids = [...this.unsent];
    this.unsent.clear();
    try {
      for (let from = 0; from < ids.length; from += IDS_PER_PAYLOAD) {
        const payload = [this.serverId, ...ids.slice(from, from + IDS_PER_PAYLOAD)].join(' ');
        await this.sql.rows(NOTIFY, payload);
      }
    } catch {
      // The other servers' polls cover for these.
    }
    setTimeout(() => {
      this.sending = false;
      if (this.unsent.size > 0) void this.send();
    }, SEND_PAUSE_MS).unref();
  }

  /** Repeating LISTEN does no harm, and shows whether the connection still lives. */
  private async keepListening(): Promise<void> {
    try {
      if (!this.listener) {
        this.listener = this.database.newClient();
        this.listener.on('notification', ({ payload = '' }) => this.hear(payload));
        await this.listener.connect();
      }
      await this.listener.query(`LISTEN ${CHANNEL}`);
    } catch (error) {
      this.dropListener();
      throw error;
    }
  }

  private dropListener(): void {
    // Not awaited: a dead connection may never say goodbye.
    this.listener?.end().catch(() => undefined);
    this.listener = undefined;
  }

  private hear(payload: string): void {
    if (payload.startsWith(this.serverId)) return;
    for (const gameId of payload.split(' ').slice(1)) {
      this.emit('changedElsewhere', gameId);
      this.emit('changed', gameId);
    }
  }
}
