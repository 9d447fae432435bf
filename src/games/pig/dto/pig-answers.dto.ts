import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { PROBABILITY } from '../../../http/contract/schemas.js';
import { pageSchema } from '../../../http/page.dto.js';
import type { PigMove } from '../rules/pig-rules.js';
import type { PigVariantId } from '../rules/variants/index.js';
import type { PigHint } from '../solver/advise.js';
import { PIG_MOVE, PIG_VARIANT_ID } from './pig-game.dto.js';

@ApiSchema({
  name: 'PigHint',
  description: 'The best move, and the chance of winning when both sides play their best.',
})
export class PigHintDto implements PigHint {
  @ApiProperty({ ...PIG_MOVE, description: 'The best move.' })
  move!: PigMove['type'];

  @ApiProperty({
    type: 'integer',
    nullable: true,
    description: 'How many dice to roll. Null except in Hog.',
  })
  diceCount!: number | null;

  @ApiProperty({ ...PROBABILITY, description: 'For the player to move.' })
  winProbability!: number;

  @ApiProperty({
    description: 'False with more than two players left: only the leading opponent is considered.',
  })
  exact!: boolean;
}

@ApiSchema({ name: 'PigVariant', description: 'A way to play Pig.' })
export class PigVariantDto {
  @ApiProperty({ ...PIG_VARIANT_ID, description: 'Pass it as `variant`.' })
  id!: PigVariantId;

  @ApiProperty({ description: 'To show.' })
  name!: string;

  @ApiProperty({ description: 'Its rule, in a few words.' })
  description!: string;
}

export const PigVariantPageDto = pageSchema('PigVariantPage', PigVariantDto);
