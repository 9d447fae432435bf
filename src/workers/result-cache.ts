import { LRUCache } from 'lru-cache';
import { RateLimited } from '../common/rejection.js';

/** Keeps results that never change, within a number of bytes, and makes each only once at a time. */
export class ResultCache<Value extends object> {
  private readonly done: LRUCache<string, Value>;
  private readonly underWay = new Map<string, Promise<Value>>();

  constructor(maxMegabytes: number, bytesOf: (value: Value) => number = roughBytes) {
    this.done = new LRUCache({ maxSize: maxMegabytes * 2 ** 20, sizeCalculation: bytesOf });
  }

  /** `admit` may refuse a caller whose request would start new work. */
  async get(key: string, make: () => Promise<Value>, admit?: () => void): Promise<Value> {
    if (admit && !this.done.has(key) && !this.underWay.has(key)) admit();
    const known = this.done.get(key) ?? this.underWay.get(key);
    if (!known) return this.start(key, make);
    try {
      return await known;
    } catch (error) {
      // The limit was that of the client who started the work.
      if (error instanceof RateLimited) return this.get(key, make, admit);
      throw error;
    }
  }

  set(key: string, value: Value): void {
    this.done.set(key, value);
  }

  private start(key: string, make: () => Promise<Value>): Promise<Value> {
    const work = make()
      .then((value) => {
        this.set(key, value);
        return value;
      })
      .finally(() => this.underWay.delete(key));
    this.underWay.set(key, work);
    return work;
  }
}

/** Small objects take a few times the room of their JSON. */
function roughBytes(value: object): number {
  return 500 + 4 * JSON.stringify(value).length;
}
