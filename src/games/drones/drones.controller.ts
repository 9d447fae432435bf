import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CalledBy, type Caller } from '../../http/caller.js';
import { NEW_GAME_EXAMPLES, TWO_PEOPLE } from '../../play/dto/examples.js';
import { Call, GameCall } from '../../play/game-call.js';
import { CreateOperation, MoveOperation } from '../../play/game-operations.js';
import type { CreateAnswer } from '../../play/game-creator.js';
import type { MoveAnswer } from '../../play/game-runner.js';
import { DronesService } from './drones.service.js';
import { DRONES } from './dto/drones-game.dto.js';
import { CreateDronesGameDto, PickDto } from './dto/drones-requests.dto.js';
import type { Drones } from './rules/drones-rules.js';

@ApiTags(DRONES.title)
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
  create(@Body() body: CreateDronesGameDto, @CalledBy() caller: Caller): CreateAnswer<Drones> {
    return this.drones.create(body, caller);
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
  pick(@Call() call: GameCall, @Body() body: PickDto): MoveAnswer<Drones> {
    return this.drones.pick(call, body);
  }
}
