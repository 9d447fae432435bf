import type { Roll } from '../../../engine/dice.js';
import { Field, Schema } from '../../../http/contract/fields.js';
import { choice, integer, list, nullable, object, tag } from '../../../http/contract/shapes.js';
import { EventSchema, RollDto, SeatEventDto } from '../../../play/dto/events.dto.js';
import { GameSummaryDto } from '../../../play/dto/game.dto.js';
import { declareGame } from '../../../play/game-contract.js';
import type { PigMove, PigView } from '../rules/pig-rules.js';
import { PIG_VARIANT_IDS, type PigVariantId } from '../rules/variants/index.js';
import { ROLL_OUTCOMES } from '../rules/variants/variant.js';

export const pigVariantId = choice('PigVariantId', 'A variant of Pig.', PIG_VARIANT_IDS);
export const pigMove = choice('PigMove', 'A move in Pig.', ['roll', 'hold']);
const rollOutcome = choice(
  'PigRollOutcome',
  '`bust` loses the turn total, and `wiped` the banked score too.',
  ROLL_OUTCOMES,
);

@Schema('PigGame', 'A game of Pig.')
class PigGameDto extends GameSummaryDto implements PigView {
  @Field(pigVariantId, 'What the dice mean.')
  variant!: PigVariantId;

  @Field(integer(), 'Banking this much wins.')
  targetScore!: number;

  @Field(nullable(integer()), 'The most dice in one roll. Null except in Hog.')
  maxDice!: number | null;

  @Field(list(integer()), 'Banked, by seat.')
  scores!: number[];

  @Field(integer(), 'Rolled in this turn, and not yet banked.')
  turnTotal!: number;

  @Field(list(pigMove), 'What the awaited player may do.')
  legalMoves!: PigMove['type'][];
}

@EventSchema('PigRolledEvent', 'rolled', 'A player rolled.')
class RolledDto extends SeatEventDto {
  @Field(object(RollDto), 'The dice.')
  roll!: Roll;

  @Field(rollOutcome, 'What they mean.')
  outcome!: string;

  @Field(integer(), 'What they add. 0 unless `scored`.')
  points!: number;
}

@EventSchema('PigBankedEvent', 'banked', 'A player held, or scored in Hog.')
class BankedDto extends SeatEventDto {
  @Field(integer(), 'What was banked.')
  points!: number;

  @Field(integer(), 'The player’s score now.')
  score!: number;
}

export const PIG = declareGame({
  kind: 'pig',
  name: 'Pig',
  title: tag('Pig', 'Roll to build a turn total, and hold to bank it before a 1 takes it away.'),
  game: PigGameDto,
  events: [RolledDto, BankedDto],
  joinable: true,
});
