import { Body, Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { CurrentPrincipal } from '../../auth/access.js';
import type { Principal } from '../../auth/principal.js';
import { ApiSection } from '../../http/contract/sections.js';
import { answerCreation, answerMove } from '../../play/api/answers.js';
import { NEW_GAME_EXAMPLES, TWO_PEOPLE } from '../../play/api/dto/examples.js';
import { CreateOperation, MoveOperation } from '../../play/api/game-operations.js';
import { CurrentMove } from '../../play/api/move-request.js';
import type { CreatedGame } from '../../play/commands/create-game.js';
import type { MoveRequest } from '../../play/commands/game-request.js';
import type { Update } from '../../play/queries/present.js';
import { DronesService } from './drones.service.js';
import { DRONES } from './dto/drones-game.dto.js';
import { CreateDronesGameDto, PickDto } from './dto/drones-requests.dto.js';
import type { Drones } from './rules/drones-rules.js';

@ApiSection(DRONES.section)
@Controller('v1/drones/games')
export class DronesController {
  constructor(private readonly drones: DronesService) {}

  @Post()
  @CreateOperation(DRONES, {
    id: 'createDronesGame',
    summary: 'Create a game',
    body: CreateDronesGameDto,
    examples: {
      ...NEW_GAME_EXAMPLES,
      'Another rule set': { ...TWO_PEOPLE, rulesetId: 'lizard-spock', winsNeeded: 5 },
    },
    errors: ['unknown-reference'],
  })
  async create(
    @CurrentPrincipal() principal: Principal,
    @Body() body: CreateDronesGameDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<CreatedGame<Drones>> {
    return answerCreation(reply, await this.drones.create(principal, body));
  }

  @Post(':id/moves')
  @MoveOperation(DRONES, {
    id: 'pickDronesMove',
    summary: 'Pick a move',
    description: 'In either order. The second pick reveals the round.',
    body: PickDto,
    examples: {
      'The first player': { seat: 0, move: 'Rock' },
      'The second player': { seat: 1, move: 'Paper' },
    },
    errors: ['unknown-reference'],
  })
  async pick(
    @CurrentMove() request: MoveRequest,
    @Body() body: PickDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Update<Drones>> {
    return answerMove(reply, await this.drones.pick(request, body));
  }
}
