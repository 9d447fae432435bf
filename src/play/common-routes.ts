import { Body, Controller, Delete, Get, Inject, Post, Query, Res, type Type } from '@nestjs/common';
import { ApiHeader, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CalledBy, type Caller } from '../http/caller.js';
import { describeHeaders, Operation } from '../http/contract/operation.js';
import { EVENT_STREAM_MEDIA_TYPE } from '../http/event-stream.js';
import type { Page } from '../http/paging.js';
import { GamePageDto, type GameSummaryDto, TokenSeatsDto } from './dto/game.dto.js';
import { EventsQuery, ListGamesQuery, StreamQuery } from './dto/queries.js';
import { JoinDto, ResignDto } from './dto/requests.js';
import { Call, GameCall } from './game-call.js';
import type { GameContract } from './game-contract.js';
import { ActOperation, GameOperation } from './game-operations.js';
import { type GameKind, GameKinds } from './game-kind.js';
import { type EventPage, GameReader } from './game-reader.js';
import { GameRunner, type Joined, type MoveAnswer } from './game-runner.js';
import { GameStreams } from './live/game-streams.js';
import { entityTag } from './present.js';
import { GameList } from './store/game-list.js';

const STREAM_DESCRIPTION = `Server-sent events, for a plain \`EventSource\`. Each message is unnamed; its \`data\` is \`{game, events}\`, as in the answer to a move, and its \`id\` is the last \`seq\` delivered.

The first message has the current game and the events after the cursor. A long backlog comes in several messages, so \`game\` may be ahead of \`id\`. No event is missed, repeated or reordered. A comment goes out every 15 s.

The stream closes once a finished game is fully sent, on deletion, at shutdown, and on a reader too slow to keep up. A passing failure answers 200 with \`retry:\` and closes. Swagger UI shows a stream only once it has closed, so try it on a finished game.`;

/** The controllers of the routes that every game has, with that game's own ids and schemas. */
export function commonRoutes(contract: GameContract, service: Type<GameKind>): Type[] {
  const { name, title } = contract;
  const path = `v1/${contract.kind}/games`;

  @ApiTags(title)
  @Controller(path)
  class GamesController {
    constructor(
      @Inject(service) private readonly kind: GameKind,
      private readonly games: GameList,
      private readonly reader: GameReader,
      private readonly runner: GameRunner,
      private readonly streams: GameStreams,
      kinds: GameKinds,
    ) {
      // A game that has routes has clocks too.
      kinds.add(kind);
    }

    @Get()
    @Operation({
      id: `list${name}Games`,
      summary: 'List games',
      description: 'Newest first. Only public games, unless the admin asks.',
      access: 'anyone-or-admin',
      answer: { description: 'The common fields of each game.', type: GamePageDto },
    })
    list(
      @Query() query: ListGamesQuery,
      @CalledBy() caller: Caller,
    ): Promise<Page<GameSummaryDto>> {
      return this.games.page(this.kind.kind, query, caller.isAdmin);
    }

    @Get(':id')
    @GameOperation({
      id: `get${name}Game`,
      summary: 'Read a game',
      access: 'anyone',
      answer: { description: 'The game.', type: contract.game, headers: ['ETag'] },
    })
    @ApiHeader({ name: 'If-None-Match', description: 'The `ETag` that you have, as in `"12"`.' })
    @ApiResponse({
      status: 304,
      description: 'The game is still at that version.',
      headers: describeHeaders(['ETag']),
    })
    async read(@Call() call: GameCall, @Res() reply: FastifyReply): Promise<void> {
      const game = await this.reader.game(this.kind, call.gameId);
      reply.header('etag', entityTag(game.version));
      if (call.hasVersion(game.version)) reply.code(304).send();
      else reply.send(game);
    }

    @Get(':id/events')
    @GameOperation({
      id: `list${name}Events`,
      summary: 'Read a game’s log',
      access: 'anyone',
      answer: { description: 'The events, oldest first.', type: contract.eventPage },
    })
    events(@Call() call: GameCall, @Query() query: EventsQuery): Promise<EventPage> {
      return this.reader.events(this.kind, call.gameId, query);
    }

    @Get(':id/stream')
    @GameOperation({
      id: `stream${name}Game`,
      summary: 'Follow a game live',
      description: STREAM_DESCRIPTION,
      access: 'anyone',
      answer: {
        description: `Messages whose data is a \`${name}Update\`.`,
        text: EVENT_STREAM_MEDIA_TYPE,
        type: contract.update,
      },
    })
    @ApiHeader({
      name: 'Last-Event-ID',
      description: 'The `id` of the last message that you read. It wins over `after`.',
    })
    @ApiResponse({ status: 204, description: 'The cursor is at the end of a finished game.' })
    stream(
      @Call() call: GameCall,
      @Query() query: StreamQuery,
      @Res() reply: FastifyReply,
    ): Promise<void> {
      return this.streams.open(this.kind, call, query.after, reply);
    }

    @Get(':id/me')
    @GameOperation({
      id: `get${name}TokenSeats`,
      summary: 'Ask which seats a token may act for',
      access: 'player',
      answer: { description: 'The seats.', type: TokenSeatsDto },
    })
    async me(@Call() call: GameCall): Promise<TokenSeatsDto> {
      return { seats: await this.reader.seats(this.kind, call) };
    }

    @Post(':id/resign')
    @ActOperation(contract, {
      id: `resign${name}Game`,
      summary: 'Leave a game',
      description: 'In or out of turn. Play goes on without the seat, and the last one left wins.',
      body: ResignDto,
      examples: { 'The first player': { seat: 0 } },
    })
    resign(@Call() call: GameCall, @Body() { seat }: ResignDto): MoveAnswer {
      return this.runner.resign(this.kind, call, seat);
    }

    @Delete(':id')
    @GameOperation({
      id: `delete${name}Game`,
      summary: 'Delete a game',
      description:
        'The admin may, and so may the host unless someone has joined and the game is unfinished.',
      access: 'player',
      answer: { status: 204, description: 'Deleted. The standings keep its result.' },
      errors: ['forbidden'],
    })
    delete(@Call() call: GameCall): Promise<void> {
      return this.runner.delete(this.kind, call);
    }
  }

  if (!contract.joinable) return [GamesController];

  @ApiTags(title)
  @Controller(path)
  class JoinController {
    constructor(
      @Inject(service) private readonly kind: GameKind,
      private readonly runner: GameRunner,
    ) {}

    @Post(':id/join')
    @GameOperation({
      id: `join${name}Game`,
      summary: 'Take an open seat',
      description: 'In a game created with an open seat. The last join starts the game.',
      access: 'anyone',
      body: JoinDto,
      examples: { 'A new player': { name: 'Cy' } },
      answer: {
        description: 'The seat, and a token that the host never sees.',
        type: contract.joined,
      },
      errors: ['game-full', 'game-finished', 'name-taken'],
    })
    join(@Call() call: GameCall, @Body() body: JoinDto): Promise<Joined> {
      return this.runner.join(this.kind, call, body.name);
    }
  }

  return [GamesController, JoinController];
}
