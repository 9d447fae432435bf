import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CalledBy, type Caller } from '../../http/caller.js';
import { Operation } from '../../http/contract/operation.js';
import { type Page, PageQuery } from '../../http/paging.js';
import { DICE_MOVE_EXAMPLES, NEW_GAME_EXAMPLES, TWO_PEOPLE } from '../../play/dto/examples.js';
import { Call, GameCall } from '../../play/game-call.js';
import { CreateOperation, GameOperation, MoveOperation } from '../../play/game-operations.js';
import type { CreateAnswer } from '../../play/game-creator.js';
import type { MoveAnswer } from '../../play/game-runner.js';
import { PigHintDto, type PigVariantDto, PigVariantPageDto } from './dto/pig-answers.dto.js';
import { PIG } from './dto/pig-game.dto.js';
import { CreatePigGameDto, PigHoldDto, PigOddsQuery, PigRollDto } from './dto/pig-requests.dto.js';
import { PigService } from './pig.service.js';
import type { Pig } from './rules/pig-rules.js';

@ApiTags(PIG.title)
@Controller('v1/pig')
export class PigController {
  constructor(private readonly pig: PigService) {}

  @Post('games')
  @CreateOperation(PIG, {
    id: 'createPigGame',
    summary: 'Create a game',
    body: CreatePigGameDto,
    examples: {
      ...NEW_GAME_EXAMPLES,
      'Hog, against the clock': { ...TWO_PEOPLE, variant: 'hog', turnSeconds: 300 },
      'Scripted dice': { ...TWO_PEOPLE, targetScore: 10, dice: { script: [6, 4] } },
    },
    errors: ['dice-exhausted', 'unsupported'],
  })
  create(@Body() body: CreatePigGameDto, @CalledBy() caller: Caller): CreateAnswer<Pig> {
    return this.pig.create(body, caller);
  }

  @Post('games/:id/roll')
  @MoveOperation(PIG, {
    id: 'rollPig',
    summary: 'Roll',
    description: 'A roll in Hog must also give `diceCount`.',
    body: PigRollDto,
    examples: DICE_MOVE_EXAMPLES,
    errors: ['dice-exhausted'],
  })
  roll(@Call() call: GameCall, @Body() body: PigRollDto): MoveAnswer<Pig> {
    return this.pig.roll(call, body);
  }

  @Post('games/:id/hold')
  @MoveOperation(PIG, {
    id: 'holdPig',
    summary: 'Bank the turn total',
    description: 'Roll first: a turn total of 0 cannot be banked. Hog has no hold.',
    body: PigHoldDto,
    examples: DICE_MOVE_EXAMPLES,
    errors: ['dice-exhausted'],
  })
  hold(@Call() call: GameCall, @Body() body: PigHoldDto): MoveAnswer<Pig> {
    return this.pig.hold(call, body);
  }

  @Get('games/:id/hint')
  @GameOperation({
    id: 'getPigHint',
    summary: 'Ask for the best move',
    description: 'For targets up to 200.',
    access: 'anyone',
    answer: { description: 'For the player to move.', type: PigHintDto },
    errors: ['game-not-started', 'game-finished', 'unsupported'],
  })
  hint(@Call() call: GameCall): Promise<PigHintDto> {
    return this.pig.hint(call);
  }

  @Get('odds')
  @Operation({
    id: 'getPigOdds',
    summary: 'Solve any two-player position',
    description: 'For targets up to 200.',
    access: 'anyone',
    answer: { description: 'For the player to move.', type: PigHintDto },
    errors: ['unsupported'],
  })
  odds(@Query() query: PigOddsQuery, @CalledBy() caller: Caller): Promise<PigHintDto> {
    return this.pig.odds(query, caller);
  }

  @Get('variants')
  @Operation({
    id: 'listPigVariants',
    summary: 'List the variants',
    access: 'anyone',
    answer: { description: 'The default first.', type: PigVariantPageDto },
  })
  variants(@Query() query: PageQuery): Page<PigVariantDto> {
    return this.pig.variants(query);
  }
}
