import type { Issue as ServerIssue } from '../../../common/rejection.js';

/** An error or a warning, as the library exports it. */
export interface Issue extends Omit<ServerIssue, 'code'> {
  /**
   * A kebab-case code, such as `unknown-target`. The type must stay `string`: programs compare it
   * with other strings and create issues of their own, and a release may add codes.
   */
  code: string;
}
