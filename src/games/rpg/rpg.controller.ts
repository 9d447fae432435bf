import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Call, GameCall } from '../../play/game-call.js';
import { CreateOperation, MoveOperation } from '../../play/game-operations.js';
import type { CreateAnswer } from '../../play/game-creator.js';
import type { MoveAnswer } from '../../play/game-runner.js';
import { RPG } from './dto/rpg-game.dto.js';
import { CreateRpgGameDto, RunActionDto } from './dto/rpg-requests.dto.js';
import { RpgService } from './rpg.service.js';
import type { Rpg } from './rules/rpg-rules.js';

@ApiTags(RPG.title)
@Controller('v1/rpg/games')
export class RpgController {
  constructor(private readonly rpg: RpgService) {}

  @Post()
  @CreateOperation(RPG, {
    id: 'createRpgGame',
    summary: 'Create a game',
    body: CreateRpgGameDto,
    examples: {
      'The village': { worldId: 'village' },
      'The dungeon, in public': {
        visibility: 'public',
        worldId: 'dungeon',
        players: [{ name: 'Ada' }],
      },
    },
    errors: ['unknown-reference'],
  })
  create(@Body() body: CreateRpgGameDto): CreateAnswer<Rpg> {
    return this.rpg.create(body);
  }

  @Post(':id/actions')
  @MoveOperation(RPG, {
    id: 'runRpgAction',
    summary: 'Run an action',
    description: 'With every trigger that follows from it, all or nothing.',
    body: RunActionDto,
    examples: { 'In the village': { actionId: 'HelpFarmer' } },
    errors: ['dice-exhausted', 'unknown-reference', 'action-failed'],
  })
  runAction(@Call() call: GameCall, @Body() body: RunActionDto): MoveAnswer<Rpg> {
    return this.rpg.runAction(call, body);
  }
}
