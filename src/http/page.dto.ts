import type { Type } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional, ApiSchema } from '@nestjs/swagger';
import { IsOptional, IsString } from 'class-validator';
import type { Page, PageRequest } from '../common/paging.js';
import { FromDigits, IsWholeNumber } from './input/validators.js';

export class LimitQuery {
  @ApiPropertyOptional({ description: 'The most items to return.', default: 50 })
  @IsWholeNumber({ min: 1, max: 200 })
  @FromDigits()
  limit = 50;
}

export class PageQuery extends LimitQuery implements PageRequest {
  @ApiPropertyOptional({ description: 'The `nextCursor` of the page before.' })
  @IsOptional()
  @IsString()
  cursor?: string;
}

export function pageSchema(name: string, item: Type<object>): Type<Page<object>> {
  @ApiSchema({ name, description: 'One page of a list.' })
  class PageDto implements Page<object> {
    @ApiProperty({ type: [item], description: 'The items, in the list’s order.' })
    items!: object[];

    @ApiProperty({
      type: String,
      nullable: true,
      description: 'Pass it as `cursor` for the next page. Null on the last page.',
    })
    nextCursor!: string | null;
  }
  return PageDto;
}
