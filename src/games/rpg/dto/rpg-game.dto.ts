import type { Roll } from '../../../engine/dice.js';
import { Field, Schema } from '../../../http/contract/fields.js';
import {
  integer,
  largeInteger,
  list,
  mapOf,
  object,
  tag,
  text,
} from '../../../http/contract/shapes.js';
import { EventDto, EventSchema, RollDto } from '../../../play/dto/events.dto.js';
import { GameSummaryDto } from '../../../play/dto/game.dto.js';
import { declareGame } from '../../../play/game-contract.js';
import type { RpgView } from '../rules/rpg-rules.js';
import type { Value } from '../rules/values.js';
import { rpgValue } from './rpg-value.js';

@Schema('RpgGame', 'One player’s run through a world.')
class RpgGameDto extends GameSummaryDto implements RpgView {
  @Field(text, 'The world that it is played in.')
  worldId!: string;

  @Field(mapOf(rpgValue), 'Every element’s value, by its id.')
  values!: RpgView['values'];

  @Field(list(text), 'The ids of the actions that may run now.')
  availableActions!: string[];
}

@EventSchema('RpgActionRunEvent', 'action-run', 'The player ran an action. Its effects follow.')
class ActionRunDto extends EventDto {
  @Field(text, 'As it was defined.')
  actionId!: string;
}

@EventSchema('RpgValueChangedEvent', 'value-changed', 'A setter changed an element.')
class ValueChangedDto extends EventDto {
  @Field(text, 'Which.')
  elementId!: string;

  @Field(rpgValue, 'What it held.')
  from!: Value;

  @Field(rpgValue, 'What it holds now.')
  to!: Value;
}

@EventSchema('RpgTriggerFiredEvent', 'trigger-fired', 'A trigger’s condition held.')
class TriggerFiredDto extends EventDto {
  @Field(text, 'The element that it watches.')
  target!: string;

  @Field(integer(), 'Its line in the source.')
  line!: number;
}

@EventSchema('RpgDiceRolledEvent', 'dice-rolled', 'A setter rolled.')
class DiceRolledDto extends EventDto {
  @Field(object(RollDto), 'The dice.')
  roll!: Roll;

  @Field(largeInteger, 'Their sum, with any bonus.')
  total!: number;
}

@EventSchema('RpgSaidEvent', 'said', 'The world tells the player something.')
class SaidDto extends EventDto {
  @Field(text, 'Plain text, never markup.')
  text!: string;
}

export const RPG = declareGame({
  kind: 'rpg',
  name: 'Rpg',
  title: tag('RPG', 'One player runs the actions of a world, and its triggers react.'),
  game: RpgGameDto,
  events: [ActionRunDto, ValueChangedDto, TriggerFiredDto, DiceRolledDto, SaidDto],
  joinable: false,
});
