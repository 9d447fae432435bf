import type { CollectionContract } from '../../../definitions/definition-routes.js';
import { DefinitionDto, DefinitionName } from '../../../definitions/definition.dto.js';
import { Field, OptionalField, RequiredField, Schema } from '../../../http/contract/fields.js';
import { list, object, probability, tag, text } from '../../../http/contract/shapes.js';
import type { DronesMove } from '../rules/ruleset.js';
import type { RulesetAnalysis } from '../solver/equilibrium.js';

@Schema('DronesRulesetMove', 'A move, and what it beats.')
class MoveDto implements DronesMove {
  @Field(text, 'As it was defined.')
  name!: string;

  @Field(list(text), 'The moves that it kills.')
  kills!: string[];
}

@Schema('DronesRuleset', 'The moves of a Game of Drones.')
export class RulesetDto extends DefinitionDto {
  @Field(list(object(MoveDto)), 'In the order they were defined.')
  moves!: DronesMove[];
}

@Schema('NewDronesRulesetMove', 'A move of a new rule set.')
class NewMoveDto {
  @RequiredField(text, '1 to 40 characters, with no comma or semicolon.')
  name!: string;

  @OptionalField(list(text), 'The moves that it kills, in any letter case.')
  kills?: string[];
}

@Schema('CreateDronesRulesetRequest', 'A new rule set.')
export class CreateRulesetDto extends DefinitionName {
  @RequiredField(list(object(NewMoveDto)), '2 to 128 moves.')
  moves!: NewMoveDto[];
}

@Schema('SetDronesDefaultRulesetRequest', 'The rule set for games that name none.')
export class SetDefaultRulesetDto {
  @RequiredField(text, 'Any rule set’s id.')
  rulesetId!: string;
}

@Schema('DronesMoveShare', 'How often to pick a move.')
class MoveShareDto {
  @Field(text, 'The move’s name.')
  move!: string;

  @Field(probability, 'Its share of the picks.')
  probability!: number;
}

@Schema('DronesRulesetAnalysis', 'The mix of moves that no opponent can gain against.')
export class RulesetAnalysisDto implements RulesetAnalysis {
  @Field(list(object(MoveShareDto)), 'Every move, in the rule set’s order.')
  equilibrium!: MoveShareDto[];

  @Field(probability, 'The chance of a drawn round when both players use the mix.')
  drawProbability!: number;
}

export const RULESETS: CollectionContract = {
  path: 'v1/drones/rulesets',
  noun: 'rule set',
  name: 'DronesRuleset',
  title: tag('Drones rule sets', 'Which moves there are, and which kills which.'),
  definition: RulesetDto,
  exampleId: 'classic',
};
