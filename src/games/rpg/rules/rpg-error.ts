import type { Issue } from './issue.js';

export type RpgErrorCode =
  | 'invalid-world'
  | 'invalid-save'
  | 'unknown-reference'
  | 'illegal-move'
  | 'action-failed'
  | 'game-finished';

/** A refusal by the library. It has changed nothing. */
export class RpgError extends Error {
  override readonly name: string = 'RpgError';

  constructor(
    readonly code: RpgErrorCode,
    message: string,
    /** The faults with their lines, for `invalid-world` and `action-failed`. */
    readonly errors: Issue[] = [],
  ) {
    super(message);
  }
}
