import type { Principal } from '../../auth/principal.js';

/** Who is asking, and about which game. */
export interface GameRequest {
  principal: Principal;
  /** As the client gave it. */
  gameId: string;
  /** The request is refused unless the game is at one of these versions. */
  ifVersions?: number[];
}

/** What a move or a resignation may carry besides its body. */
export interface MoveRequest extends GameRequest {
  /** The retry key: a repeat of the request changes nothing. */
  key?: string;
  /** When it reached the server, from `performance.now()`. Left out, it is now. */
  receivedAt?: number;
}
