import type { CollectionContract } from '../../../definitions/definition-routes.js';
import { DefinitionDto, DefinitionName } from '../../../definitions/definition.dto.js';
import { Field, OptionalField, RequiredField, Schema } from '../../../http/contract/fields.js';
import { decimal, integer, list, object, probability, tag } from '../../../http/contract/shapes.js';
import type { Board, Jump } from '../rules/board.js';
import type { BoardAnalysis } from '../solver/analysis.js';

export const CLASSIC_BOARD_ID = 'classic';

@Schema('SnakesJump', 'A ladder or a snake.')
class JumpDto implements Jump {
  @RequiredField(integer(), 'A ladder’s foot or a snake’s head.')
  from!: number;

  @RequiredField(integer(), 'Its other end.')
  to!: number;
}

const jumps = list(object(JumpDto));

@Schema('SnakesBoard', 'A board, numbered back and forth from the bottom left.')
export class BoardDto extends DefinitionDto implements Board {
  @Field(integer(), 'The last square.')
  size!: number;

  @Field(jumps, 'They go up.')
  ladders!: Jump[];

  @Field(jumps, 'They go down.')
  snakes!: Jump[];
}

@Schema('CreateSnakesBoardRequest', 'A new board.')
export class CreateBoardDto extends DefinitionName {
  @RequiredField(integer(), 'The last square, 20 to 400.')
  size!: number;

  @OptionalField(jumps, 'They go up.')
  ladders?: Jump[];

  @OptionalField(jumps, 'They go down.')
  snakes?: Jump[];
}

export class BoardAnalysisQuery {
  @OptionalField(integer(2, 10), 'How many players race.', { default: 2 })
  players = 2;
}

@Schema('SnakesBoardAnalysis', 'Exact figures for a board.')
export class BoardAnalysisDto implements BoardAnalysis {
  @Field(decimal, 'The rolls that one player needs, on average.')
  expectedRolls!: number;

  @Field(decimal, 'The same in turns, since a double gives another roll.')
  expectedTurns!: number;

  @Field(integer(), 'The rolls of the shortest game.')
  minRolls!: number;

  @Field(list(probability), 'By seat.')
  winProbabilities!: number[];
}

export const BOARDS: CollectionContract = {
  path: 'v1/snakes/boards',
  noun: 'board',
  name: 'SnakesBoard',
  title: tag('Snakes boards', 'The size of a board, and its snakes and ladders.'),
  definition: BoardDto,
  exampleId: CLASSIC_BOARD_ID,
};
