import { Injectable } from '@nestjs/common';
import type { Equipment } from '../../engine/referee.js';
import type { GameCall } from '../../play/game-call.js';
import { type CreateAnswer, GameCreator } from '../../play/game-creator.js';
import type { GameKind } from '../../play/game-kind.js';
import { GameRunner, type MoveAnswer } from '../../play/game-runner.js';
import { RPG } from './dto/rpg-game.dto.js';
import type { CreateRpgGameDto, RunActionDto } from './dto/rpg-requests.dto.js';
import type { RpgGameOptions } from './rpg.entity.js';
import { RpgRepository } from './rpg.repository.js';
import type { Rpg } from './rules/rpg-rules.js';
import { WorldsService } from './worlds/worlds.service.js';

@Injectable()
export class RpgService implements GameKind<Rpg, RpgGameOptions> {
  readonly kind = RPG.kind;
  readonly usesDice = true;

  constructor(
    readonly repository: RpgRepository,
    private readonly worlds: WorldsService,
    private readonly creator: GameCreator,
    private readonly runner: GameRunner,
  ) {}

  optionsOf({ worldId }: RpgGameOptions): RpgGameOptions {
    return { worldId };
  }

  async equip({ worldId }: RpgGameOptions): Promise<Equipment<Rpg>> {
    return { rules: await this.worlds.rulesOf(worldId) };
  }

  create(request: CreateRpgGameDto): CreateAnswer<Rpg> {
    return this.creator.create(this, request, this.optionsOf(request));
  }

  runAction(call: GameCall, request: RunActionDto): MoveAnswer<Rpg> {
    return this.runner.move<Rpg>(this, call, request, { actionId: request.actionId });
  }
}
