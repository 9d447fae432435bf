import { OptionalField, RequiredField, Schema } from '../../../http/contract/fields.js';
import { list, name, object, text } from '../../../http/contract/shapes.js';
import { DiceGameSettingsDto, DiceMoveDto } from '../../../play/dto/requests.js';

@Schema('NewRpgPlayer', 'The one person who plays.')
class NewRpgPlayerDto {
  @RequiredField(name(), 'Their name.')
  name!: string;
}

@Schema('CreateRpgGameRequest', 'A new run through a world.')
export class CreateRpgGameDto extends DiceGameSettingsDto {
  @RequiredField(text, 'The world to play.')
  worldId!: string;

  @OptionalField(list(object(NewRpgPlayerDto), 1, 1), 'Left out, the player is named "Player".')
  players: NewRpgPlayerDto[] = [{ name: 'Player' }];
}

@Schema('RpgActionRequest', 'An action to run.')
export class RunActionDto extends DiceMoveDto {
  @RequiredField(name(100), 'One of the game’s `availableActions`, in any letter case.')
  actionId!: string;
}
