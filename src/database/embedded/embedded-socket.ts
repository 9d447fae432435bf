import { Duplex } from 'node:stream';
import type { PGlite } from '@electric-sql/pglite';

const AUTHENTICATION_OK = Buffer.from('R\0\0\0\x08\0\0\0\0', 'latin1');
const READY_FOR_QUERY = Buffer.from('Z\0\0\0\x05I', 'latin1');
const TERMINATE = 'X'.charCodeAt(0);

type Callback = (error?: Error | null) => void;

/**
 * Stands in for the TCP socket of a `pg` client, so that the embedded database is reached through
 * the same driver as a server. PGlite has one session, so only one of these may be open at a time.
 */
export class EmbeddedSocket extends Duplex {
  private started = false;

  constructor(private readonly database: PGlite) {
    super();
  }

  connect(): void {
    setImmediate(() => this.emit('connect'));
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}

  override _read(): void {}

  // `pg` writes whole messages, and corks those that make up one query.
  override _writev(chunks: { chunk: Buffer }[], done: Callback): void {
    this.answer(Buffer.concat(chunks.map(({ chunk }) => chunk))).then((reply) => {
      // PGlite never yields by itself, so a run of queries would starve the event loop.
      setImmediate(() => {
        done();
        this.push(reply);
      });
    }, done);
  }

  override _final(done: Callback): void {
    done();
    this.destroy();
  }

  private async answer(request: Buffer): Promise<Buffer> {
    if (!this.started) return this.startSession();
    if (request[0] === TERMINATE) return Buffer.alloc(0);
    return this.database.runExclusive(async () =>
      Buffer.from(await this.database.execProtocolRaw(request)),
    );
  }

  /** The client before this one may have left a transaction or prepared statements behind. */
  private async startSession(): Promise<Buffer> {
    this.started = true;
    await this.database.exec('ROLLBACK');
    await this.database.exec('DEALLOCATE ALL');
    return Buffer.concat([AUTHENTICATION_OK, READY_FOR_QUERY]);
  }
}
