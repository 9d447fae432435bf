import { OptionalField, RequiredField, Schema } from '../../../http/contract/fields.js';
import { integer, name, text } from '../../../http/contract/shapes.js';
import {
  GameSettingsDto,
  type NewPlayerDto,
  PlayersField,
  SeatDto,
} from '../../../play/dto/requests.js';
import { DEFAULT_WINS_NEEDED } from '../rules/drones-rules.js';

@Schema('CreateDronesGameRequest', 'A new Game of Drones.')
export class CreateDronesGameDto extends GameSettingsDto {
  @PlayersField(2, 2)
  players!: NewPlayerDto[];

  @OptionalField(text, 'Left out, the current default.')
  rulesetId?: string;

  @OptionalField(integer(1, 25), 'The rounds to win.', { default: DEFAULT_WINS_NEEDED })
  winsNeeded = DEFAULT_WINS_NEEDED;
}

@Schema('DronesPickRequest', 'A secret and final pick.')
export class PickDto extends SeatDto {
  @RequiredField(name(), 'One of the game’s `moveNames`, in any letter case.')
  move!: string;
}
