import { Body, Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { CurrentPrincipal } from '../../auth/access.js';
import type { Principal } from '../../auth/principal.js';
import { ApiSection } from '../../http/contract/sections.js';
import { answerCreation, answerMove } from '../../play/api/answers.js';
import { CreateOperation, MoveOperation } from '../../play/api/game-operations.js';
import { CurrentMove } from '../../play/api/move-request.js';
import type { CreatedGame } from '../../play/commands/create-game.js';
import type { MoveRequest } from '../../play/commands/game-request.js';
import type { Update } from '../../play/queries/present.js';
import { RPG } from './dto/rpg-game.dto.js';
import { CreateRpgGameDto, RunActionDto } from './dto/rpg-requests.dto.js';
import { RpgService } from './rpg.service.js';
import type { Rpg } from './rules/rpg-rules.js';

@ApiSection(RPG.section)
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
  async create(
    @CurrentPrincipal() principal: Principal,
    @Body() body: CreateRpgGameDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<CreatedGame<Rpg>> {
    return answerCreation(reply, await this.rpg.create(principal, body));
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
  async runAction(
    @CurrentMove() request: MoveRequest,
    @Body() body: RunActionDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Update<Rpg>> {
    return answerMove(reply, await this.rpg.runAction(request, body));
  }
}
