import { ApiProperty, ApiPropertyOptional, ApiSchema } from '@nestjs/swagger';
import { IsOptional, IsString } from 'class-validator';
import { namedSchema } from '../http/contract/schemas.js';
import { IsName } from '../http/input/validators.js';
import { PageQuery, pageSchema } from '../http/page.dto.js';

@ApiSchema({
  name: 'Standing',
  description: 'The results under one name. A name is a label, not an account.',
})
export class StandingDto {
  @ApiProperty({ description: 'As it was first spelled.' })
  name!: string;

  @ApiProperty({ type: 'integer', description: 'Ranked games finished.' })
  played!: number;

  @ApiProperty({ type: 'integer', description: 'Ranked games won.' })
  won!: number;
}

export const StandingPageDto = pageSchema('StandingPage', StandingDto);

export class LeaderboardQuery extends PageQuery {
  @ApiPropertyOptional({
    ...namedSchema('GameKind'),
    description: 'Only this game. Left out, all are added up.',
  })
  @IsOptional()
  @IsString()
  kind?: string;

  @ApiPropertyOptional({ description: 'Only this whole name, in any letter case.' })
  @IsOptional()
  @IsName()
  player?: string;
}

export class RemoveStandingsQuery {
  @ApiProperty({ description: 'The whole name, in any letter case.', example: 'Ada' })
  @IsName()
  player!: string;
}
