import type { Type } from '@nestjs/common';
import { Field, Schema } from '../http/contract/fields.js';
import { constant, flag, integer, list, object, text } from '../http/contract/shapes.js';
import { GAME_KINDS } from './dto/enums.js';
import { type EventDto, eventUnion } from './dto/events.dto.js';
import { type GameSummaryDto, TokensDto } from './dto/game.dto.js';

export interface GameDeclaration {
  /** As it stands in paths. */
  kind: string;
  /** As it stands in operation ids and schema names: `Pig` gives `getPigGame` and `PigEvent`. */
  name: string;
  /** The heading in Swagger UI, from `tag`. */
  title: string;
  game: Type<GameSummaryDto>;
  events: Type<EventDto>[];
  /** False for a game that has no open seats. */
  joinable: boolean;
}

export interface GameContract extends GameDeclaration {
  created: Type<object>;
  joined: Type<object>;
  update: Type<object>;
  eventPage: Type<object>;
}

/** Declares the schemas that wrap a game and its events, each under a name of that game's own. */
export function declareGame(declaration: GameDeclaration): GameContract {
  const { kind, name, game } = declaration;
  const events = list(eventUnion(`${name}Event`, declaration.events));
  GAME_KINDS.push(kind);
  Field(constant(kind), 'Which game this is.')(game.prototype as object, 'kind');

  class WithGame {
    @Field(object(game), 'The game as it now stands.')
    game!: object;
  }

  @Schema(`${name}GameCreated`, 'A new game, and the tokens that act in it.')
  class Created extends WithGame {
    @Field(object(TokensDto), 'Keep them: they cannot be read again.')
    tokens!: object;
  }

  @Schema(`${name}GameJoined`, 'The seat that was taken.')
  class Joined extends WithGame {
    @Field(integer(), 'Your seat.')
    seat!: number;

    @Field(text, 'Acts for that seat. Keep it: it cannot be read again.')
    token!: string;
  }

  @Schema(`${name}Update`, 'The answer to a move, and a message of the stream.')
  class Update extends WithGame {
    @Field(events, 'What happened, in order.')
    events!: object[];
  }

  @Schema(`${name}EventPage`, 'A stretch of a game’s log, of about 1 MiB at most.')
  class EventPage {
    @Field(events, 'Oldest first.')
    items!: object[];

    @Field(flag, 'Whether more follow. Ask again with the last `seq` as `after`.')
    hasMore!: boolean;
  }

  return { ...declaration, created: Created, joined: Joined, update: Update, eventPage: EventPage };
}
