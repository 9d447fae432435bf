import { Injectable } from '@nestjs/common';
import { Rejection } from '../common/rejection.js';
import type { GameTypes } from '../engine/rules.js';
import { Answer } from '../http/answer.js';
import { hashToken, newToken } from '../http/tokens.js';
import { Metrics } from '../metrics/metrics.js';
import { actingSeat, requireRightToDelete } from './authority.js';
import type { GameCall } from './game-call.js';
import { type Edit, GameEditor } from './game-editor.js';
import type { GameKind } from './game-kind.js';
import { WakeUps } from './live/wake-ups.js';
import {
  entityTag,
  presentCommit,
  presentEvent,
  presentGame,
  type ServedGame,
  type Update,
} from './present.js';
import { EventLog } from './store/event-log.js';
import { GameStore, noSuchGame } from './store/game-store.js';
import type { ReceiptEntity } from './store/receipt.entity.js';
import type { StoredGame } from './store/stored-game.js';

export type MoveAnswer<G extends GameTypes = GameTypes> = Promise<Answer<Update<G>>>;

export interface Joined {
  game: ServedGame;
  seat: number;
  token: string;
}

/** What the body of any move may hold. */
export interface MoveFields {
  seat?: number;
  entropy?: string;
}

/** A move, or a resignation. Its JSON is its fingerprint in stored receipts: keep the key order. */
type Act<G extends GameTypes> = MoveFields & ({ move: G['move'] } | { resign: true });

/** Carries out players' requests on any game, in the order of checks that the contract gives. */
@Injectable()
export class GameRunner {
  constructor(
    private readonly editor: GameEditor,
    private readonly store: GameStore,
    private readonly eventLog: EventLog,
    private readonly wakeUps: WakeUps,
    private readonly metrics: Metrics,
  ) {}

  move<G extends GameTypes>(
    kind: GameKind<G>,
    call: GameCall,
    { seat, entropy = '' }: MoveFields,
    move: G['move'],
  ): MoveAnswer<G> {
    return this.act(kind, call, { seat, entropy, move });
  }

  resign(kind: GameKind, call: GameCall, seat?: number): MoveAnswer {
    return this.act(kind, call, { seat, resign: true });
  }

  join(kind: GameKind, call: GameCall, name: string): Promise<Joined> {
    const token = newToken();
    return this.editor.edit(kind, call.gameId, async (edit) => {
      const referee = edit.referee();
      const seat = await referee.join(name);
      const joined = { seat, name, tokenHash: hashToken(token) };
      const game = await edit.commit(referee, { joined });
      return game && { game: presentGame(game, edit.rules), seat, token };
    });
  }

  async delete(kind: GameKind, { gameId, caller }: GameCall): Promise<void> {
    await this.editor.edit(kind, gameId, async ({ game }) => {
      requireRightToDelete(game, caller);
      return (await this.store.delete(game)) || null;
    });
    this.wakeUps.announce(gameId);
  }

  private act<G extends GameTypes>(kind: GameKind<G>, call: GameCall, act: Act<G>): MoveAnswer<G> {
    const { allowedVersions } = call;
    const receipt = call.receiptFor(act);
    return this.editor.edit(kind, call.gameId, async (edit) => {
      const { game, rules } = edit;
      const seat = actingSeat(game, call.caller, act.seat, 'move' in act && !rules.simultaneous);

      // A guess need not look for the receipt: its commit is skipped if there is one.
      if (receipt && !edit.isGuess) {
        const earlier = await this.store.receipt(game.setup.id, receipt.key);
        if (earlier) return this.repeat(edit, earlier, receipt.fingerprint);
      }
      requireVersion(game, allowedVersions);

      const referee = edit.referee(act.entropy);
      await ('move' in act ? referee.move(seat, act.move) : referee.resign(seat));
      const committed = await edit.commit(referee, { receipt });
      if (!committed) return null;
      this.metrics.moves.inc({ kind: kind.kind });
      return answer(presentCommit(committed, rules, referee.events));
    });
  }

  private async repeat<G extends GameTypes>(
    edit: Edit<G>,
    receipt: ReceiptEntity,
    fingerprint: string,
  ): Promise<Answer<Update<G>> | null> {
    if (receipt.fingerprint !== fingerprint) {
      throw new Rejection(
        'idempotency-key-reused',
        'This Idempotency-Key was used for another route or body. Use a new key for each move.',
      );
    }
    const { gameId, firstSeq, lastSeq } = receipt;
    // Another server committed the move after the game was read here.
    if (lastSeq > edit.game.match.version) return null;
    const events = await this.eventLog.all(gameId, { after: firstSeq - 1, upTo: lastSeq });
    if (events.length === 0) throw noSuchGame(edit.game.setup.kind);
    const update = { game: presentGame(edit.game, edit.rules), events: events.map(presentEvent) };
    return answer(update, { 'idempotent-replayed': 'true' });
  }
}

function requireVersion({ match: { version } }: StoredGame, allowed: string[] | null): void {
  if (!allowed || allowed.includes(String(version))) return;
  throw new Rejection(
    'version-mismatch',
    `The game is now at version ${version}. Read it again before you move.`,
  );
}

function answer<G extends GameTypes>(
  update: Update<G>,
  headers?: Record<string, string>,
): Answer<Update<G>> {
  return new Answer(update, { etag: entityTag(update.game.version), ...headers });
}
