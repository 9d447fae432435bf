import type { Roll } from '../../../engine/dice.js';
import { Field, Schema } from '../../../http/contract/fields.js';
import {
  choice,
  flag,
  integer,
  list,
  nullable,
  object,
  tag,
  text,
} from '../../../http/contract/shapes.js';
import { EventSchema, RollDto, SeatEventDto } from '../../../play/dto/events.dto.js';
import { GameSummaryDto } from '../../../play/dto/game.dto.js';
import { declareGame } from '../../../play/game-contract.js';
import { type Journey, JUMP_KINDS, type JumpKind } from '../rules/board.js';

const jumpKind = choice('SnakesJumpKind', 'What carried a player on.', JUMP_KINDS);

@Schema('SnakesGame', 'A game of Snakes and Ladders.')
class SnakesGameDto extends GameSummaryDto {
  @Field(text, 'The board that it is played on.')
  boardId!: string;

  @Field(list(integer()), 'Squares, by seat. 0 is off the board.')
  positions!: number[];
}

@Schema('SnakesLocation', 'Where a player stands.')
export class LocationDto {
  @Field(integer(), 'From 0.')
  seat!: number;

  @Field(nullable(text), 'Null while the seat is open.')
  name!: string | null;

  @Field(integer(), 'The square. 0 is off the board.')
  position!: number;
}

@EventSchema('SnakesMovedEvent', 'moved', 'A player rolled and moved.')
class MovedDto extends SeatEventDto implements Journey {
  @Field(object(RollDto), 'The dice.')
  roll!: Roll;

  @Field(integer(), 'The square before the roll.')
  from!: number;

  @Field(integer(), 'Where the dice led, after any bounce.')
  landed!: number;

  @Field(integer(), 'Where the player ends, after any ladder or snake.')
  to!: number;

  @Field(flag, 'Whether the roll overshot the last square.')
  bounced!: boolean;

  @Field(nullable(jumpKind), 'Null when `landed` is `to`.')
  via!: JumpKind | null;

  @Field(flag, 'Whether a double gives the player another roll.')
  rollsAgain!: boolean;
}

export const SNAKES = declareGame({
  kind: 'snakes',
  name: 'Snakes',
  title: tag('Snakes and Ladders', 'Race with two dice to land exactly on the last square.'),
  game: SnakesGameDto,
  events: [MovedDto],
  joinable: true,
});
