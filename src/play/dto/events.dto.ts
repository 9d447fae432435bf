import type { Type } from '@nestjs/common';
import { getSchemaPath } from '@nestjs/swagger';
import type { Roll } from '../../engine/dice.js';
import type { EndReason, LeaveReason } from '../../engine/events.js';
import { Field, Schema } from '../../http/contract/fields.js';
import {
  constant,
  integer,
  list,
  named,
  nullable,
  object,
  type Shape,
  text,
  time,
} from '../../http/contract/shapes.js';
import { endReason, leaveReason } from './enums.js';

const EVENT_TYPE = Symbol('event type');

export class EventDto {
  @Field(integer(), 'Counts the game’s events from 1, with no gaps.')
  seq!: number;

  @Field(time, 'When it was committed.')
  at!: string;
}

export class SeatEventDto extends EventDto {
  @Field(integer(), 'The player’s seat.')
  seat!: number;
}

/** Names an event's class in the contract, and gives it its `type`. */
export function EventSchema(name: string, type: string, description: string): ClassDecorator {
  return (dto) => {
    Schema(name, description)(dto);
    Field(constant(type), 'Tells the events apart.')(dto.prototype as object, 'type');
    Reflect.defineMetadata(EVENT_TYPE, type, dto);
  };
}

@Schema('Roll', 'One throw of the dice, with all that is needed to check it against the seed.')
export class RollDto implements Roll {
  @Field(integer(), 'Counts the game’s rolls from 0.')
  index!: number;

  @Field(integer(), 'The sides of each die.')
  sides!: number;

  @Field(list(integer()), 'What each die shows.')
  faces!: number[];

  @Field(text, 'The `entropy` of the move that led to it.')
  entropy!: string;
}

@EventSchema('GameCreatedEvent', 'game-created', 'The first event of every game.')
class GameCreatedDto extends EventDto {}

@EventSchema('PlayerJoinedEvent', 'player-joined', 'Someone took an open seat.')
class PlayerJoinedDto extends SeatEventDto {
  @Field(text, 'Their name.')
  name!: string;
}

@EventSchema('GameStartedEvent', 'game-started', 'Every seat is taken, and play begins.')
class GameStartedDto extends EventDto {}

@EventSchema(
  'ClockRestartedEvent',
  'clock-restarted',
  'The deadline passed while the whole service was down, so the turn starts afresh.',
)
class ClockRestartedDto extends EventDto {}

@EventSchema('PlayerLeftEvent', 'player-left', 'Play goes on without this player.')
class PlayerLeftDto extends SeatEventDto {
  @Field(leaveReason, 'Why.')
  reason!: LeaveReason;
}

@EventSchema('GameFinishedEvent', 'game-finished', 'The last event of a game.')
class GameFinishedDto extends EventDto {
  @Field(nullable(integer()), 'Null when nobody won.')
  winnerSeat!: number | null;

  @Field(endReason, 'How it ended.')
  endReason!: EndReason;
}

const COMMON_EVENTS = [
  GameCreatedDto,
  PlayerJoinedDto,
  GameStartedDto,
  ClockRestartedDto,
  PlayerLeftDto,
  GameFinishedDto,
];

/** The union of a game's own events and the common ones, tagged by `type`. */
export function eventUnion(name: string, own: Type<EventDto>[]): Shape {
  const events = [...COMMON_EVENTS, ...own];
  const tagOf = (dto: Type<EventDto>): string => Reflect.getMetadata(EVENT_TYPE, dto) as string;
  return named(name, {
    description: 'An entry of the game’s log. Ignore types that you do not know.',
    oneOf: events.map((dto) => object(dto).schema),
    discriminator: {
      propertyName: 'type',
      mapping: Object.fromEntries(events.map((dto) => [tagOf(dto), getSchemaPath(dto)])),
    },
  });
}
