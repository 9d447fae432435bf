import { ApiPropertyOptional } from '@nestjs/swagger';
import { IsIn, IsOptional } from 'class-validator';
import { GAME_STATUSES, type GameStatus } from '../../../engine/match.js';
import { FromDigits, IsName, IsWholeNumber } from '../../../http/input/validators.js';
import { LimitQuery, PageQuery } from '../../../http/page.dto.js';
import type { GameListRequest } from '../../queries/game-list.js';
import { GAME_STATUS } from './enums.js';

export class ListGamesQuery extends PageQuery implements GameListRequest {
  @ApiPropertyOptional({
    description: 'Only games with a player of this whole name, in any letter case.',
  })
  @IsOptional()
  @IsName()
  player?: string;

  @ApiPropertyOptional({
    ...GAME_STATUS,
    description: 'Only games with this status. `waiting` gives the lobby.',
  })
  @IsOptional()
  @IsIn(GAME_STATUSES)
  status?: GameStatus;
}

export class EventsQuery extends LimitQuery {
  @ApiPropertyOptional({ description: 'Only events after this `seq`.', default: 0 })
  @IsWholeNumber({ min: 0 })
  @FromDigits()
  after = 0;
}

export class StreamQuery {
  @ApiPropertyOptional({
    description: 'Start after this `seq`. Left out, the stream starts from now.',
    example: 0,
  })
  @IsOptional()
  @IsWholeNumber({ min: 0 })
  @FromDigits()
  after?: number;
}
