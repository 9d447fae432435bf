import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { Principal } from '../../auth/principal.js';
import { hashToken, newToken } from '../../auth/tokens.js';
import { newSeed } from '../../dice/fair-dice.js';
import type { Referee } from '../../engine/referee.js';
import type { GameTypes } from '../../engine/rules.js';
import { peopleAmong } from '../authority.js';
import type { GameKind } from '../game-kind.js';
import { presentGame, type ServedGame } from '../queries/present.js';
import { Referees } from '../referees.js';
import type { NewGameColumns } from '../store/new-game-row.js';
import { NewGames } from '../store/new-games.js';
import { diceOf } from '../store/stored-game.js';
import { checkedPlayers, type NewGame } from './new-game.js';

export interface Tokens {
  host: string;
  /** Null for a bot or an open seat. */
  seats: (string | null)[];
}

export interface CreatedGame<G extends GameTypes = GameTypes> {
  game: ServedGame<G>;
  tokens: Tokens;
}

/** A new game that has been checked and started, but not yet stored. */
export interface GameDraft<G extends GameTypes, Options extends object> {
  kind: GameKind<G, Options>;
  options: Options;
  columns: NewGameColumns;
  referee: Referee<G>;
  tokens: Tokens;
}

@Injectable()
export class CreateGame {
  constructor(
    private readonly referees: Referees,
    private readonly newGames: NewGames,
  ) {}

  async execute<G extends GameTypes, Options extends object>(
    kind: GameKind<G, Options>,
    principal: Principal,
    request: NewGame,
    options: Options,
  ): Promise<CreatedGame<G>> {
    return this.save(await this.draft(kind, principal, request, options));
  }

  /** The first half of `execute`. Call it outside any transaction, since it may query and solve. */
  async draft<G extends GameTypes, Options extends object>(
    kind: GameKind<G, Options>,
    principal: Principal,
    request: NewGame,
    options: Options,
  ): Promise<GameDraft<G, Options>> {
    const players = checkedPlayers(request);
    const hostSeats = peopleAmong(players);
    const tokens = {
      host: newToken(),
      seats: players.map(({ seat }) => (hostSeats.includes(seat) ? newToken() : null)),
    };
    const isContest = players.length > 1 && !request.dice && players.every(({ bot }) => !bot);
    const columns: NewGameColumns = {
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
    if (players.some(({ bot }) => bot === 'optimal')) {
      await kind.prepareOptimalBots?.(options, principal);
    }
    const referee = this.referees.forNewGame(equipment, players, diceOf(columns));
    await referee.create();
    return { kind, options, columns, referee, tokens };
  }

  /** The second half. Given a `transaction`, the game commits or rolls back with it. */
  async save<G extends GameTypes, Options extends object>(
    { kind, options, columns, referee, tokens }: GameDraft<G, Options>,
    transaction?: EntityManager,
  ): Promise<CreatedGame<G>> {
    const game = await this.newGames.insert(kind, columns, options, referee, transaction);
    return { game: presentGame(game, referee.rules), tokens };
  }
}

function diceColumns(
  { usesDice }: GameKind,
  { dice }: NewGame,
): Pick<NewGameColumns, 'diceMode' | 'diceSeed' | 'diceScript'> {
  const none = { diceMode: null, diceSeed: null, diceScript: null };
  if (!usesDice) return none;
  if (dice?.script) return { ...none, diceMode: 'scripted', diceScript: dice.script };
  if (dice?.seed) return { ...none, diceMode: 'seeded', diceSeed: dice.seed.toLowerCase() };
  return { ...none, diceMode: 'fair', diceSeed: newSeed() };
}
