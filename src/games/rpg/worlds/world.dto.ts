import type { CollectionContract } from '../../../definitions/definition-routes.js';
import { DefinitionDto } from '../../../definitions/definition.dto.js';
import type { Issue } from '../../../common/rejection.js';
import { Field, Schema } from '../../../http/contract/fields.js';
import { integer, list, nullable, object, tag, text } from '../../../http/contract/shapes.js';
import { IssueDto } from '../../../http/problem.dto.js';
import { rpgValue } from '../dto/rpg-value.js';
import type {
  ActionOutline,
  ElementOutline,
  TriggerOutline,
  WorldOutline,
} from '../rules/outline.js';

const Id = Field(text, 'As it was defined.');
const Label = Field(nullable(text), 'What to show in place of the id.');
const Owner = Field(text, 'The element that it stands in.');

@Schema('RpgElement', 'A thing in a world.')
class ElementDto implements ElementOutline {
  @Id
  id!: string;

  @Field(nullable(text), 'Null at the top level.')
  parentId!: string | null;

  @Label
  label!: string | null;

  @Field(rpgValue, 'What it holds when a game starts.')
  value!: ElementOutline['value'];
}

@Schema('RpgAction', 'Something that the player can do.')
class ActionDto implements ActionOutline {
  @Id
  id!: string;

  @Owner
  elementId!: string;

  @Label
  label!: string | null;
}

@Schema('RpgTrigger', 'Something that happens when an element changes.')
class TriggerDto implements TriggerOutline {
  @Owner
  elementId!: string;

  @Field(text, 'The element that it watches.')
  target!: string;

  @Field(integer(), 'Its line in the source.')
  line!: number;
}

@Schema('RpgWorld', 'A world’s outline. Each list is flat and in file order.')
export class WorldDto extends DefinitionDto implements WorldOutline {
  @Field(list(object(ElementDto)), 'A parent comes before its children.')
  elements!: ElementOutline[];

  @Field(list(object(ActionDto)), 'Every action, available or not.')
  actions!: ActionOutline[];

  @Field(list(object(TriggerDto)), 'Every trigger.')
  triggers!: TriggerOutline[];
}

@Schema('RpgWorldCheck', 'The first 100 errors and warnings of a world.')
export class WorldCheckDto {
  @Field(list(object(IssueDto)), 'Empty when the world would load.')
  errors!: Issue[];

  @Field(list(object(IssueDto)), 'What is allowed but probably not meant.')
  warnings!: Issue[];
}

export const WORLDS: CollectionContract = {
  path: 'v1/rpg/worlds',
  noun: 'world',
  name: 'RpgWorld',
  title: tag('RPG worlds', 'XML files of elements, actions and triggers.'),
  definition: WorldDto,
  exampleId: 'village',
};
