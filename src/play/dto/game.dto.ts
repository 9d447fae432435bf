import type { DiceMode } from '../../dice/dice.service.js';
import type { EndReason } from '../../engine/events.js';
import type { GameStatus } from '../../engine/match.js';
import type { BotLevel, Player } from '../../engine/seats.js';
import { Field, Schema } from '../../http/contract/fields.js';
import {
  flag,
  integer,
  list,
  nullable,
  object,
  text,
  time,
  uuid,
} from '../../http/contract/shapes.js';
import { pageSchema } from '../../http/paging.js';
import type { Visibility } from '../store/game.entity.js';
import { botLevel, diceMode, endReason, gameKind, gameStatus, visibility } from './enums.js';

@Schema('Player', 'One seat of a game.')
class PlayerDto implements Player {
  @Field(integer(), 'From 0.')
  seat!: number;

  @Field(nullable(text), 'Null while the seat is open.')
  name!: string | null;

  @Field(nullable(botLevel), 'Null for a person.')
  bot!: BotLevel | null;

  @Field(flag, 'False once the player has resigned or timed out.')
  active!: boolean;
}

@Schema('Dice', 'What lets anyone check a game’s dice.')
class DiceDto {
  @Field(diceMode, 'Where the faces come from.')
  mode!: DiceMode;

  @Field(nullable(text), 'The SHA-256 of the seed’s bytes, in hex. Null when scripted.')
  commitment!: string | null;

  @Field(nullable(text), 'The seed, in hex, once the game has finished. Null when scripted.')
  seed!: string | null;
}

@Schema('GameSummary', 'The fields that every game has.')
export class GameSummaryDto {
  @Field(uuid, 'Whoever has it may read the game.')
  id!: string;

  @Field(gameKind, 'Which game this is.')
  kind!: string;

  @Field(gameStatus, 'How far it has come.')
  status!: GameStatus;

  @Field(integer(), 'The `seq` of its last event.')
  version!: number;

  @Field(list(object(PlayerDto)), 'By seat.')
  players!: readonly Player[];

  @Field(list(integer()), 'The seats that may move now.')
  waitingOn!: number[];

  @Field(nullable(integer()), 'Null until someone has won.')
  winnerSeat!: number | null;

  @Field(nullable(endReason), 'Null until the game has finished.')
  endReason!: EndReason | null;

  @Field(visibility, 'Whether lists show it.')
  visibility!: Visibility;

  @Field(flag, 'Whether its result counts on the leaderboard.')
  ranked!: boolean;

  @Field(nullable(object(DiceDto)), 'Null in a game without dice.')
  dice!: DiceDto | null;

  @Field(nullable(integer()), 'The time allowed for each move. Null for no limit.')
  turnSeconds!: number | null;

  @Field(nullable(time), 'When the awaited players time out.')
  deadline!: string | null;

  @Field(time, 'When it was created.')
  createdAt!: string;

  @Field(time, 'When its last event happened.')
  updatedAt!: string;
}

export const GamePageDto = pageSchema('GamePage', GameSummaryDto);

@Schema('Tokens', 'Shown only once. Send one as `Authorization: Bearer <token>`.')
export class TokensDto {
  @Field(text, 'Acts for every person named at creation, and may delete the game.')
  host!: string;

  @Field(list(nullable(text)), 'By seat, each for that seat alone. Null for a bot or open seat.')
  seats!: (string | null)[];
}

@Schema('TokenSeats', 'What a token may do in a game.')
export class TokenSeatsDto {
  @Field(list(integer()), 'The seats that it may act for.')
  seats!: number[];
}
