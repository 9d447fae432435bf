import type { ClientBase, Pool, PoolClient } from 'pg';

/**
 * A client that the pool has lent has no listener until its borrower's turn comes, and an `error`
 * event in that gap would end the process. The borrower learns of the fault from its next query.
 */
export function surviveErrors(client: ClientBase): void {
  client.on('error', () => undefined);
}

/**
 * Closes a connection that is kept too long, for a server that has gone silent and so enforces
 * nothing. `query_timeout` will not do: it leaves the connection open, and TypeORM returns it to
 * the pool, perhaps inside a transaction that would swallow the next borrower's commit.
 */
export function limitLoans(pool: Pool, limitMs: number): void {
  const timers = new WeakMap<PoolClient, NodeJS.Timeout>();
  pool.on('acquire', (client) => {
    const hangUp = (): void => {
      client.connection.stream.destroy(new Error('Query read timeout'));
    };
    timers.set(client, setTimeout(hangUp, limitMs));
  });
  pool.on('release', (_error, client) => clearTimeout(timers.get(client)));
}
