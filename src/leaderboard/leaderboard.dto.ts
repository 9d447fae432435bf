import { Field, OptionalField, RequiredField, Schema } from '../http/contract/fields.js';
import { integer, name, text } from '../http/contract/shapes.js';
import { PageQuery, pageSchema } from '../http/paging.js';
import { gameKind } from '../play/dto/enums.js';

@Schema('Standing', 'The results under one name. A name is a label, not an account.')
export class StandingDto {
  @Field(text, 'As it was first spelled.')
  name!: string;

  @Field(integer(), 'Ranked games finished.')
  played!: number;

  @Field(integer(), 'Ranked games won.')
  won!: number;
}

export const StandingPageDto = pageSchema('StandingPage', StandingDto);

export class LeaderboardQuery extends PageQuery {
  @OptionalField(gameKind, 'Only this game. Left out, all are added up.')
  kind?: string;

  @OptionalField(name(), 'Only this whole name, in any letter case.')
  player?: string;
}

export class RemoveStandingsQuery {
  @RequiredField(name(), 'The whole name, in any letter case.', { example: 'Ada' })
  player!: string;
}
