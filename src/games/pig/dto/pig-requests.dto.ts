import { OptionalField, Schema } from '../../../http/contract/fields.js';
import { integer } from '../../../http/contract/shapes.js';
import {
  DiceGameSettingsDto,
  DiceMoveDto,
  type NewPlayerDto,
  PlayersField,
} from '../../../play/dto/requests.js';
import { DEFAULT_MAX_DICE, DEFAULT_TARGET_SCORE } from '../rules/pig-rules.js';
import { DEFAULT_VARIANT, type PigVariantId } from '../rules/variants/index.js';
import { pigVariantId } from './pig-game.dto.js';

const MAX_TARGET_SCORE = 1000;
const diceCount = integer(1, 100);

const Variant = OptionalField(pigVariantId, 'What the dice mean.', { default: DEFAULT_VARIANT });
const TargetScore = OptionalField(integer(2, MAX_TARGET_SCORE), 'Banking this much wins.', {
  default: DEFAULT_TARGET_SCORE,
});
const MaxDice = OptionalField(
  diceCount,
  `Hog only: the most dice in a roll, by default ${DEFAULT_MAX_DICE}.`,
);

@Schema('CreatePigGameRequest', 'A new game of Pig.')
export class CreatePigGameDto extends DiceGameSettingsDto {
  @PlayersField(2, 10)
  players!: NewPlayerDto[];

  @Variant
  variant?: PigVariantId;

  @TargetScore
  targetScore?: number;

  @MaxDice
  maxDice?: number;
}

@Schema('PigRollRequest', 'A roll in Pig.')
export class PigRollDto extends DiceMoveDto {
  @OptionalField(diceCount, 'Hog only, and required there: how many dice to roll.')
  diceCount?: number;
}

@Schema(
  'PigHoldRequest',
  'A hold in Pig. Its `entropy` goes into the rolls of any bots that follow.',
)
export class PigHoldDto extends DiceMoveDto {}

export class PigOddsQuery {
  @Variant
  variant?: PigVariantId;

  @TargetScore
  targetScore?: number;

  @MaxDice
  maxDice?: number;

  @OptionalField(integer(0, MAX_TARGET_SCORE), 'Banked by the player to move.', {
    default: 0,
    example: 41,
  })
  score = 0;

  @OptionalField(integer(0, MAX_TARGET_SCORE), 'Banked by the opponent.', {
    default: 0,
    example: 49,
  })
  opponentScore = 0;

  @OptionalField(integer(0), 'Rolled so far in this turn.', { default: 0, example: 22 })
  turnTotal = 0;
}
