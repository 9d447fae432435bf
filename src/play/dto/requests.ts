import type { BotLevel } from '../../engine/seats.js';
import { OptionalField, RequiredField, Schema } from '../../http/contract/fields.js';
import { flag, integer, list, name, object, textMatching } from '../../http/contract/shapes.js';
import type { Visibility } from '../store/game.entity.js';
import { botLevel, visibility } from './enums.js';

@Schema('NewPlayer', 'One of `{name}`, `{name, bot}` and `{open: true}`.')
export class NewPlayerDto {
  @OptionalField(name(), 'Unique in the game, whatever its letter case.')
  name?: string;

  @OptionalField(botLevel, 'Makes the player a bot.')
  bot?: BotLevel;

  @OptionalField(flag, 'Leaves the seat for someone to join.')
  open?: boolean;
}

@Schema('FixedDice', 'For testing: a seed or a script. Not with open seats.')
export class FixedDiceDto {
  @OptionalField(textMatching(/^[0-9a-fA-F]{64}$/, '64 hex digits'), 'Reproduces a game.')
  seed?: string;

  @OptionalField(list(integer(1, 1000), 0, 10_000), 'The faces, in order. Not with `turnSeconds`.')
  script?: number[];
}

/** What the request to create any game may hold, beside its players. */
export class GameSettingsDto {
  @OptionalField(visibility, 'Whether lists show the game.', { default: 'unlisted' })
  visibility?: Visibility;

  @OptionalField(flag, 'A game with one player, a bot or fixed dice is never ranked.', {
    default: true,
  })
  ranked?: boolean;

  @OptionalField(integer(2, 604_800), 'A player who takes longer over a move leaves the game.')
  turnSeconds?: number;
}

export class DiceGameSettingsDto extends GameSettingsDto {
  @OptionalField(object(FixedDiceDto), 'Leave it out for fair dice.')
  dice?: FixedDiceDto;
}

export function PlayersField(min: number, max: number): PropertyDecorator {
  return RequiredField(list(object(NewPlayerDto), min, max), 'By seat. Not all may be bots.');
}

@Schema('JoinRequest', 'Takes the lowest open seat.')
export class JoinDto {
  @RequiredField(name(), 'Unique in the game, whatever its letter case.')
  name!: string;
}

export class SeatDto {
  @OptionalField(
    integer(0),
    'Defaults to the token’s only seat. With a token for several, a move in a game of turns defaults to the seat whose turn it is; anything else must name it.',
  )
  seat?: number;
}

@Schema('ResignRequest', 'Says who leaves.')
export class ResignDto extends SeatDto {}

export class DiceMoveDto extends SeatDto {
  @OptionalField(
    textMatching(/^[ -~]{0,64}$/, 'up to 64 printable ASCII characters'),
    'Goes into this move’s rolls and those of the bots after it. Send something random, and the server cannot have chosen them.',
    { default: '' },
  )
  entropy?: string;
}
