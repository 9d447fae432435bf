import { Injectable } from '@nestjs/common';
import { type Equipment, requireActive } from '../../engine/referee.js';
import type { Caller } from '../../http/caller.js';
import { type Page, type PageQuery, readCursor, toPage } from '../../http/paging.js';
import type { DiceMoveDto } from '../../play/dto/requests.js';
import type { GameCall } from '../../play/game-call.js';
import { type CreateAnswer, GameCreator } from '../../play/game-creator.js';
import type { GameKind } from '../../play/game-kind.js';
import { GameReader } from '../../play/game-reader.js';
import { GameRunner, type MoveAnswer } from '../../play/game-runner.js';
import type { PigVariantDto } from './dto/pig-answers.dto.js';
import { PIG } from './dto/pig-game.dto.js';
import type { CreatePigGameDto, PigOddsQuery, PigRollDto } from './dto/pig-requests.dto.js';
import { PigSolutions } from './pig-solutions.js';
import { PigRepository } from './pig.repository.js';
import { type Pig, type PigOptions, pigOptions, pigRules } from './rules/pig-rules.js';
import { PIG_VARIANTS } from './rules/variants/index.js';
import { advise, hintFor, type PigHint } from './solver/advise.js';
import { casualMove, optimalMove } from './solver/bots.js';

@Injectable()
export class PigService implements GameKind<Pig, PigOptions> {
  readonly kind = PIG.kind;
  readonly usesDice = true;

  constructor(
    readonly repository: PigRepository,
    private readonly solutions: PigSolutions,
    private readonly creator: GameCreator,
    private readonly runner: GameRunner,
    private readonly reader: GameReader,
  ) {}

  optionsOf({ variant, targetScore, maxDice }: PigOptions): PigOptions {
    return { variant, targetScore, maxDice };
  }

  equip(options: PigOptions): Equipment<Pig> {
    return {
      rules: pigRules(options),
      bot: async (level, sight) =>
        level === 'casual'
          ? casualMove(sight)
          : optimalMove(await this.solutions.get(options), sight),
    };
  }

  create(request: CreatePigGameDto, caller: Caller): CreateAnswer<Pig> {
    const options = pigOptions(request);
    return this.creator.create(this, request, options, () => this.solutions.get(options, caller));
  }

  roll(call: GameCall, request: PigRollDto): MoveAnswer<Pig> {
    return this.runner.move<Pig>(this, call, request, {
      type: 'roll',
      diceCount: request.diceCount,
    });
  }

  hold(call: GameCall, request: DiceMoveDto): MoveAnswer<Pig> {
    return this.runner.move<Pig>(this, call, request, { type: 'hold' });
  }

  async hint({ gameId, caller }: GameCall): Promise<PigHint> {
    const game = await this.reader.game<Pig>(this, gameId);
    requireActive(game.status);
    const [seat = 0] = game.waitingOn;
    const solution = await this.solutions.get(game, caller);
    return hintFor(solution, { seat, players: game.players, view: game });
  }

  async odds(query: PigOddsQuery, caller: Caller): Promise<PigHint> {
    return { ...advise(await this.solutions.get(pigOptions(query), caller), query), exact: true };
  }

  variants(query: PageQuery): Page<PigVariantDto> {
    const [after = -1] = readCursor(query) ?? [];
    return toPage(
      PIG_VARIANTS.slice(after + 1),
      query,
      (variant) => [PIG_VARIANTS.indexOf(variant), variant.id],
      ({ id, name, description }) => ({ id, name, description }),
    );
  }
}
