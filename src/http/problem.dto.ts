import type { IssueCode } from '../common/issue-codes.js';
import type { Issue } from '../common/rejection.js';
import { Field, Schema } from './contract/fields.js';
import { choice, integer, list, nullable, object, text } from './contract/shapes.js';
import { type ProblemCode, PROBLEMS } from './problems.js';

@Schema('Issue', 'One error or warning about a request or a file.')
export class IssueDto implements Issue {
  @Field(text, 'The kind of fault, as in `unknown-target`.')
  code!: IssueCode;

  @Field(text, 'The cause and the likely fix.')
  message!: string;

  @Field(nullable(text), 'Where in the JSON body or query, as in `players[1].name`.')
  field!: string | null;

  @Field(nullable(integer()), 'Where in the XML file, from 1.')
  line!: number | null;
}

@Schema('Problem', 'An error, as RFC 9457 has it. A refused request changes nothing.')
export class ProblemDto {
  @Field(text, 'A URN made from `code`.')
  type!: string;

  @Field(text, 'The same for every problem with this code.')
  title!: string;

  @Field(integer(), 'The HTTP status.')
  status!: number;

  @Field(text, 'The cause and the way out, fit to show to a person.')
  detail!: string;

  @Field(choice('ProblemCode', 'Why a request failed.', Object.keys(PROBLEMS)), 'Branch on this.')
  code!: ProblemCode;

  @Field(text, 'Finds the request in the server’s log.')
  requestId!: string;

  @Field(list(object(IssueDto)), 'Each fault, where there are several or they have a place.')
  errors!: Issue[];
}

export function problem(
  code: ProblemCode,
  detail: string,
  requestId: string,
  errors: Issue[] = [],
): ProblemDto {
  const { title, status } = PROBLEMS[code];
  return { type: `urn:parlour:problem:${code}`, title, status, detail, code, requestId, errors };
}
