import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { isForeignKeyViolation } from '../database/failures.js';
import { newSeed } from '../dice/fair-dice.js';
import { newMatch } from '../engine/match.js';
import { Rejection } from '../common/rejection.js';
import type { GameTypes } from '../engine/rules.js';
import { Answer } from '../http/answer.js';
import { hashToken, newToken } from '../http/tokens.js';
import type { TokensDto } from './dto/game.dto.js';
import { GameEditor } from './game-editor.js';
import type { GameKind } from './game-kind.js';
import { checkedPlayers, type NewGame } from './new-game.js';
import { presentGame, type ServedGame } from './present.js';
import { GameStore, type NewGameRow } from './store/game-store.js';
import { diceOf } from './store/stored-game.js';

export type CreateAnswer<G extends GameTypes> = Promise<
  Answer<{ game: ServedGame<G>; tokens: TokensDto }>
>;

@Injectable()
export class GameCreator {
  constructor(
    private readonly editor: GameEditor,
    private readonly store: GameStore,
  ) {}

  /** `prepareOptimalBots` does their solving now, when it can still refuse the game. */
  async create<G extends GameTypes, Options extends object>(
    kind: GameKind<G, Options>,
    request: NewGame,
    options: Options,
    prepareOptimalBots?: () => Promise<unknown>,
  ): CreateAnswer<G> {
    const players = checkedPlayers(request);
    const hostSeats = players.flatMap(({ seat, name, bot }) => (name !== null && !bot ? seat : []));
    const tokens = {
      host: newToken(),
      seats: players.map(({ seat }) => (hostSeats.includes(seat) ? newToken() : null)),
    };
    const isContest = players.length > 1 && !request.dice && players.every(({ bot }) => !bot);
    const row: NewGameRow = {
      id: randomUUID(),
      visibility: request.visibility ?? 'unlisted',
      ranked: isContest && request.ranked !== false,
      ...diceColumns(kind, request),
      turnSeconds: request.turnSeconds ?? null,
      hostTokenHash: hashToken(tokens.host),
      hostSeats,
      seatTokenHashes: tokens.seats.map((token) => token && hashToken(token)),
    };

    const equipment = await kind.equip(options);
    const { rules } = equipment;
    if (players.some(({ bot }) => bot === 'optimal')) await prepareOptimalBots?.();
    const referee = this.editor.refereeFor(equipment, newMatch(rules, players), diceOf(row));
    await referee.create();
    const game = await this.store
      .insert(kind, rules, { ...row, ...options }, referee)
      .catch((error: unknown) => {
        if (!isForeignKeyViolation(error)) throw error;
        throw new Rejection('unknown-reference', 'The game’s definition has just been deleted.');
      });
    this.editor.remember(game);
    const location = `/v1/${kind.kind}/games/${row.id}`;
    return new Answer({ game: presentGame(game, rules), tokens }, { location });
  }
}

function diceColumns(
  { usesDice }: GameKind,
  { dice }: NewGame,
): Pick<NewGameRow, 'diceMode' | 'diceSeed' | 'diceScript'> {
  const none = { diceMode: null, diceSeed: null, diceScript: null };
  if (!usesDice) return none;
  if (dice?.script) return { ...none, diceMode: 'scripted', diceScript: dice.script };
  if (dice?.seed) return { ...none, diceMode: 'seeded', diceSeed: dice.seed.toLowerCase() };
  return { ...none, diceMode: 'fair', diceSeed: newSeed() };
}
