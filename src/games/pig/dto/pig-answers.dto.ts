import { Field, Schema } from '../../../http/contract/fields.js';
import { flag, integer, nullable, probability, text } from '../../../http/contract/shapes.js';
import { pageSchema } from '../../../http/paging.js';
import type { PigMove } from '../rules/pig-rules.js';
import type { PigVariantId } from '../rules/variants/index.js';
import type { PigHint } from '../solver/advise.js';
import { pigMove, pigVariantId } from './pig-game.dto.js';

@Schema('PigHint', 'The best move, and the chance of winning when both sides play their best.')
export class PigHintDto implements PigHint {
  @Field(pigMove, 'The best move.')
  move!: PigMove['type'];

  @Field(nullable(integer()), 'How many dice to roll. Null except in Hog.')
  diceCount!: number | null;

  @Field(probability, 'For the player to move.')
  winProbability!: number;

  @Field(flag, 'False with more than two players left: only the leading opponent is considered.')
  exact!: boolean;
}

@Schema('PigVariant', 'A way to play Pig.')
export class PigVariantDto {
  @Field(pigVariantId, 'Pass it as `variant`.')
  id!: PigVariantId;

  @Field(text, 'To show.')
  name!: string;

  @Field(text, 'Its rule, in a few words.')
  description!: string;
}

export const PigVariantPageDto = pageSchema('PigVariantPage', PigVariantDto);
