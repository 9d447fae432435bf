import { isDatabaseUnavailable } from '../database/failures.js';
import { Rejection, type RejectionCode } from '../common/rejection.js';

/** The last is the definition of a game that has just been deleted with it. */
const PASSING: RejectionCode[] = ['not-found', 'unavailable', 'unknown-reference'];

/** Whether work on a game failed for a reason that the next try settles, and not from a fault. */
export function isGoneOrBusy(error: unknown): boolean {
  return error instanceof Rejection ? PASSING.includes(error.code) : isDatabaseUnavailable(error);
}
