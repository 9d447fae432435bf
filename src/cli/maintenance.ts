import { QueryFailedError } from 'typeorm';
import type { Settings } from '../config/settings.js';
import { StartError } from '../config/start-error.js';
import { DatabaseHost } from '../database/database-host.js';
import { causeOf, isDatabaseUnavailable } from '../database/failures.js';
import type { Log } from '../logging/log.js';

/** Opens the database for a command that does one job and exits. */
export async function withDatabase<Result>(
  settings: Settings,
  log: Log,
  work: (host: DatabaseHost) => Promise<Result>,
): Promise<Result> {
  const host = await DatabaseHost.open(settings, log);
  try {
    return await work(host);
  } finally {
    await host.close();
  }
}

/**
 * A failed query or system call as one line. Left to Node, a query's error would be printed with
 * its parameters, seeds and picks among them.
 */
export function explained(what: string, error: unknown): unknown {
  const isExpected =
    error instanceof QueryFailedError ||
    isDatabaseUnavailable(error) ||
    (error instanceof Error && 'syscall' in error);
  return isExpected ? new StartError(`${what}: ${causeOf(error)}.`) : error;
}
