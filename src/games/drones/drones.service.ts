import { randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Equipment } from '../../engine/referee.js';
import type { Caller } from '../../http/caller.js';
import type { GameCall } from '../../play/game-call.js';
import { type CreateAnswer, GameCreator } from '../../play/game-creator.js';
import type { GameKind } from '../../play/game-kind.js';
import { GameRunner, type MoveAnswer } from '../../play/game-runner.js';
import type { DronesGameOptions } from './drones.entity.js';
import { DronesRepository } from './drones.repository.js';
import { DRONES } from './dto/drones-game.dto.js';
import type { CreateDronesGameDto, PickDto } from './dto/drones-requests.dto.js';
import { type Drones, dronesRules } from './rules/drones-rules.js';
import { RulesetsService } from './rulesets/rulesets.service.js';
import { casualPick, optimalPick } from './solver/bots.js';

@Injectable()
export class DronesService implements GameKind<Drones, DronesGameOptions> {
  readonly kind = DRONES.kind;
  readonly usesDice = false;

  constructor(
    readonly repository: DronesRepository,
    private readonly rulesets: RulesetsService,
    private readonly creator: GameCreator,
    private readonly runner: GameRunner,
  ) {}

  optionsOf({ rulesetId, winsNeeded }: DronesGameOptions): DronesGameOptions {
    return { rulesetId, winsNeeded };
  }

  async equip({ rulesetId, winsNeeded }: DronesGameOptions): Promise<Equipment<Drones>> {
    return {
      rules: dronesRules({ moves: await this.rulesets.movesOf(rulesetId), winsNeeded }),
      bot: async (level, sight) =>
        level === 'casual'
          ? casualPick(sight, secretRandom)
          : optimalPick(await this.rulesets.analysisOf(rulesetId), secretRandom),
    };
  }

  async create(request: CreateDronesGameDto, caller: Caller): CreateAnswer<Drones> {
    const rulesetId = request.rulesetId ?? (await this.rulesets.defaultId());
    const options = { rulesetId, winsNeeded: request.winsNeeded };
    return this.creator.create(this, request, options, () =>
      this.rulesets.analysisOf(rulesetId, caller),
    );
  }

  pick(call: GameCall, request: PickDto): MoveAnswer<Drones> {
    return this.runner.move<Drones>(this, call, request, { move: request.move });
  }
}

/** Like `Math.random`, whose next number could be worked out from a bot's earlier picks. */
function secretRandom(): number {
  return randomInt(2 ** 47) / 2 ** 47;
}
