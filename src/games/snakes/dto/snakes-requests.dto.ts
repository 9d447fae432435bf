import { OptionalField, Schema } from '../../../http/contract/fields.js';
import { text } from '../../../http/contract/shapes.js';
import {
  DiceGameSettingsDto,
  DiceMoveDto,
  type NewPlayerDto,
  PlayersField,
} from '../../../play/dto/requests.js';
import { CLASSIC_BOARD_ID } from '../boards/board.dto.js';

@Schema('CreateSnakesGameRequest', 'A new game of Snakes and Ladders.')
export class CreateSnakesGameDto extends DiceGameSettingsDto {
  @PlayersField(2, 10)
  players!: NewPlayerDto[];

  @OptionalField(text, 'The board to play on.', { default: CLASSIC_BOARD_ID })
  boardId: string = CLASSIC_BOARD_ID;
}

@Schema('SnakesRollRequest', 'A roll in Snakes and Ladders.')
export class SnakesRollDto extends DiceMoveDto {}
