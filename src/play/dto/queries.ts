import type { GameStatus } from '../../engine/match.js';
import { OptionalField } from '../../http/contract/fields.js';
import { integer, name } from '../../http/contract/shapes.js';
import { LimitQuery, PageQuery } from '../../http/paging.js';
import { gameStatus } from './enums.js';

export class ListGamesQuery extends PageQuery {
  @OptionalField(name(), 'Only games with a player of this whole name, in any letter case.')
  player?: string;

  @OptionalField(gameStatus, 'Only games with this status. `waiting` gives the lobby.')
  status?: GameStatus;
}

export class EventsQuery extends LimitQuery {
  @OptionalField(integer(0), 'Only events after this `seq`.', { default: 0 })
  after = 0;
}

export class StreamQuery {
  @OptionalField(integer(0), 'Start after this `seq`. Left out, the stream starts from now.', {
    example: 0,
  })
  after?: number;
}
