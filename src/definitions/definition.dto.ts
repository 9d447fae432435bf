import type { Issue } from '../common/rejection.js';
import { Field, OptionalField, Schema } from '../http/contract/fields.js';
import { flag, list, name, nullable, object, text, time } from '../http/contract/shapes.js';
import { pageSchema } from '../http/paging.js';
import { IssueDto } from '../http/problem.dto.js';

@Schema('DefinitionSummary', 'A rule set, board or world. It never changes once made.')
export class DefinitionSummaryDto {
  @Field(text, 'A slug if built in, else a UUID.')
  id!: string;

  @Field(nullable(text), 'Null if it was given none.')
  name!: string | null;

  @Field(flag, 'Whether it ships with the server.')
  builtIn!: boolean;

  @Field(time, 'When it was made.')
  createdAt!: string;
}

export class DefinitionDto extends DefinitionSummaryDto {
  @Field(list(object(IssueDto)), 'What is allowed but probably not meant.')
  warnings!: Issue[];
}

export const DefinitionPageDto = pageSchema('DefinitionPage', DefinitionSummaryDto);

/** A JSON body holds the name, and an XML upload has it in the query. */
export class DefinitionName {
  @OptionalField(name(100), 'A name to show for it.')
  name?: string;
}
