/** The game changed after it was read, so nothing was written. `GameQueue` tries the change again. */
export class WriteConflict extends Error {
  override readonly name = 'WriteConflict';
}
