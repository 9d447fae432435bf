import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP relay on loopback in front of a test's database, to play the part of a bad network. */
export class Relay {
  #links = new Set();
  #silent = false;
  #trigger;
  #server;

  static async to(databaseUrl) {
    const relay = new Relay();
    const url = new URL(databaseUrl);
    const target = { host: url.hostname, port: Number(url.port || 5432), noDelay: true };
    relay.#server = createServer({ noDelay: true }, (near) => relay.#link(near, connect(target)));
    await once(relay.#server.listen(0, '127.0.0.1'), 'listening');
    url.host = `127.0.0.1:${relay.#server.address().port}`;
    return Object.assign(relay, { url: url.href });
  }

  /** Holds back all bytes and all closes, both ways, on old connections and new. */
  silence() {
    this.#silent = true;
  }

  /** Delivers what was held, each connection's in one piece. */
  resume() {
    this.#silent = false;
    for (const link of this.#links) this.#flush(link);
  }

  /** Drops every connection, with whatever was held. */
  cut() {
    for (const { from } of this.#links) from.destroy();
    this.#links.clear();
  }

  /** Once a client has sent text that matches, holds back the answers on that connection only. */
  holdAnswerTo(pattern) {
    return new Promise((resolve) => (this.#trigger = { pattern, resolve }));
  }

  async close() {
    this.cut();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  #link(near, far) {
    const up = { from: near, to: far, held: [] };
    const down = { from: far, to: near, held: [], blocked: false };
    near.on('data', (bytes) => {
      if (!this.#trigger?.pattern.test(bytes.toString('latin1'))) return;
      down.blocked = true;
      this.#trigger.resolve({
        /** As Postgres sees it, in `pg_stat_activity.client_port`. */
        port: () => far.localPort,
        ended: new Promise((resolve) => far.on('close', resolve)),
        release: () => this.#flush(Object.assign(down, { blocked: false })),
      });
      this.#trigger = undefined;
    });
    for (const link of [up, down]) {
      this.#links.add(link);
      link.from.on('error', () => undefined);
      link.from.on('close', () => this.#flush(link));
      link.from.on('data', (bytes) => {
        link.held.push(bytes);
        this.#flush(link);
      });
    }
  }

  #flush(link) {
    if (this.#silent || link.blocked) return;
    if (link.held.length > 0) link.to.write(Buffer.concat(link.held.splice(0)));
    if (!link.from.destroyed) return;
    link.to.end();
    this.#links.delete(link);
  }
}
