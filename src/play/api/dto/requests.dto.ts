import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional, ApiSchema } from '@nestjs/swagger';
import { ArrayMaxSize, IsArray, IsBoolean, IsIn, IsOptional, Matches } from 'class-validator';
import { BOT_LEVELS, type BotLevel } from '../../../engine/seats.js';
import { IsListOf, IsName, IsNested, IsWholeNumber } from '../../../http/input/validators.js';
import type { FixedDice, NewPlayer } from '../../commands/new-game.js';
import { VISIBILITIES, type Visibility } from '../../store/game.entity.js';
import { BOT_LEVEL, VISIBILITY } from './enums.js';

const SEED = /^[0-9a-fA-F]{64}$/;
const ENTROPY = /^[ -~]{0,64}$/;
const MAX_SCRIPT_LENGTH = 10_000;

@ApiSchema({ name: 'NewPlayer', description: 'One of `{name}`, `{name, bot}` and `{open: true}`.' })
export class NewPlayerDto implements NewPlayer {
  @ApiPropertyOptional({ description: 'Unique in the game, whatever its letter case.' })
  @IsOptional()
  @IsName()
  name?: string;

  @ApiPropertyOptional({ ...BOT_LEVEL, description: 'Makes the player a bot.' })
  @IsOptional()
  @IsIn(BOT_LEVELS)
  bot?: BotLevel;

  @ApiPropertyOptional({ description: 'Leaves the seat for someone to join.' })
  @IsOptional()
  @IsBoolean()
  open?: boolean;
}

@ApiSchema({
  name: 'FixedDice',
  description: 'For testing: a seed or a script. Not with open seats.',
})
export class FixedDiceDto implements FixedDice {
  @ApiPropertyOptional({ pattern: SEED, description: 'Reproduces a game.' })
  @IsOptional()
  @Matches(SEED, { message: '$property must be 64 hex digits' })
  seed?: string;

  @ApiPropertyOptional({
    minItems: 0,
    maxItems: MAX_SCRIPT_LENGTH,
    description: 'The faces, in order. Not with `turnSeconds`.',
  })
  @IsOptional()
  @IsWholeNumber({ min: 1, max: 1000, each: true })
  @ArrayMaxSize(MAX_SCRIPT_LENGTH)
  @IsArray()
  script?: number[];
}

/** What the request to create any game may hold, besides its players. */
export class GameSettingsDto {
  @ApiPropertyOptional({
    ...VISIBILITY,
    description: 'Whether lists show the game.',
    default: 'unlisted',
  })
  @IsOptional()
  @IsIn(VISIBILITIES)
  visibility?: Visibility;

  @ApiPropertyOptional({
    description: 'A game with one player, a bot or fixed dice is never ranked.',
    default: true,
  })
  @IsOptional()
  @IsBoolean()
  ranked?: boolean;

  @ApiPropertyOptional({ description: 'A player who takes longer over a move leaves the game.' })
  @IsOptional()
  @IsWholeNumber({ min: 2, max: 604_800 })
  turnSeconds?: number;
}

export class DiceGameSettingsDto extends GameSettingsDto {
  @ApiPropertyOptional({ description: 'Leave it out for fair dice.' })
  @IsOptional()
  @IsNested(FixedDiceDto)
  dice?: FixedDiceDto;
}

export function IsPlayerList(min: number, max: number): PropertyDecorator {
  return applyDecorators(
    IsListOf(NewPlayerDto, { min, max }),
    ApiProperty({ description: 'By seat. Not all may be bots.' }),
  );
}

@ApiSchema({ name: 'JoinRequest', description: 'Takes the lowest open seat.' })
export class JoinDto {
  @ApiProperty({ description: 'Unique in the game, whatever its letter case.' })
  @IsName()
  name!: string;
}

export class SeatDto {
  @ApiPropertyOptional({
    description:
      'Defaults to the token’s only seat. With a token for several, a move in a game of turns defaults to the seat whose turn it is; anything else must name it.',
  })
  @IsOptional()
  @IsWholeNumber({ min: 0 })
  seat?: number;
}

@ApiSchema({ name: 'ResignRequest', description: 'Says who leaves.' })
export class ResignDto extends SeatDto {}

export class DiceMoveDto extends SeatDto {
  @ApiPropertyOptional({
    pattern: ENTROPY,
    description:
      'Goes into this move’s rolls and those of the bots after it. Send something random, and the server cannot have chosen them.',
    default: '',
  })
  @IsOptional()
  @Matches(ENTROPY, { message: '$property must be up to 64 printable ASCII characters' })
  entropy?: string;
}
