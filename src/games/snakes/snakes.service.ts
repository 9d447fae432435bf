import { Injectable } from '@nestjs/common';
import type { Equipment } from '../../engine/referee.js';
import { Rejection } from '../../common/rejection.js';
import type { DiceMoveDto } from '../../play/dto/requests.js';
import type { GameCall } from '../../play/game-call.js';
import { type CreateAnswer, GameCreator } from '../../play/game-creator.js';
import type { GameKind } from '../../play/game-kind.js';
import { GameReader } from '../../play/game-reader.js';
import { GameRunner, type MoveAnswer } from '../../play/game-runner.js';
import { BoardsService } from './boards/boards.service.js';
import { type LocationDto, SNAKES } from './dto/snakes-game.dto.js';
import type { CreateSnakesGameDto } from './dto/snakes-requests.dto.js';
import { type Snakes, snakesRules } from './rules/snakes-rules.js';
import type { SnakesGameOptions } from './snakes.entity.js';
import { SnakesRepository } from './snakes.repository.js';

/** The only move there is. */
const ROLL: Snakes['move'] = {};

@Injectable()
export class SnakesService implements GameKind<Snakes, SnakesGameOptions> {
  readonly kind = SNAKES.kind;
  readonly usesDice = true;

  constructor(
    readonly repository: SnakesRepository,
    private readonly boards: BoardsService,
    private readonly creator: GameCreator,
    private readonly runner: GameRunner,
    private readonly reader: GameReader,
  ) {}

  optionsOf({ boardId }: SnakesGameOptions): SnakesGameOptions {
    return { boardId };
  }

  async equip({ boardId }: SnakesGameOptions): Promise<Equipment<Snakes>> {
    return { rules: snakesRules(await this.boards.boardOf(boardId)), bot: () => ROLL };
  }

  create(request: CreateSnakesGameDto): CreateAnswer<Snakes> {
    return this.creator.create(this, request, this.optionsOf(request));
  }

  roll(call: GameCall, request: DiceMoveDto): MoveAnswer<Snakes> {
    return this.runner.move<Snakes>(this, call, request, ROLL);
  }

  async locate({ gameId }: GameCall, seatInPath: string): Promise<LocationDto> {
    const { players, positions } = await this.reader.game<Snakes>(this, gameId);
    const player = players.find(({ seat }) => String(seat) === seatInPath);
    if (!player)
      throw new Rejection('not-found', `This game’s seats are 0 to ${players.length - 1}.`);
    return { seat: player.seat, name: player.name, position: positions[player.seat] ?? 0 };
  }
}
