import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Principal } from '../auth/principal.js';
import { RateLimited } from '../common/rejection.js';
import { Settings } from '../config/settings.js';

const WINDOW_MS = 60_000;
const COSTLY_SHARE = 1 / 20;
const TRACKED_CLIENTS = 50_000;

/** Counts each client's requests on this server. The admin is not counted. */
@Injectable()
export class RateLimits {
  private readonly requests: WindowCounter;
  private readonly costlyWork: WindowCounter;

  constructor({ rateLimitPerMinute }: Settings) {
    this.requests = new WindowCounter(rateLimitPerMinute, 'requests');
    const costlyPerMinute = Math.ceil(rateLimitPerMinute * COSTLY_SHARE);
    this.costlyWork = new WindowCounter(costlyPerMinute, 'uploads and solves');
  }

  get enabled(): boolean {
    return this.requests.max > 0;
  }

  admitRequest(principal: Principal): void {
    this.requests.count(principal);
  }

  /** For an upload, a check, or a solve that is not cached. */
  admitCostlyWork(principal: Principal): void {
    this.costlyWork.count(principal);
  }
}

class WindowCounter {
  private readonly windows = new LRUCache<string, { count: number; endsAt: number }>({
    max: TRACKED_CLIENTS,
  });

  constructor(
    readonly max: number,
    private readonly what: string,
  ) {}

  count({ client, isAdmin }: Principal): void {
    if (this.max === 0 || isAdmin || client === null) return;
    const now = Date.now();
    let window = this.windows.get(client);
    if (!window || window.endsAt <= now) {
      window = { count: 0, endsAt: now + WINDOW_MS };
      this.windows.set(client, window);
    }
    window.count += 1;
    if (window.count <= this.max) return;
    throw new RateLimited(`The limit is ${this.max} ${this.what} a minute.`, window.endsAt - now);
  }
}
