import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import { DICE_MOVE_EXAMPLES, NEW_GAME_EXAMPLES, TWO_PEOPLE } from '../../play/dto/examples.js';
import { Call, GameCall } from '../../play/game-call.js';
import { CreateOperation, GameOperation, MoveOperation } from '../../play/game-operations.js';
import type { CreateAnswer } from '../../play/game-creator.js';
import type { MoveAnswer } from '../../play/game-runner.js';
import { LocationDto, SNAKES } from './dto/snakes-game.dto.js';
import { CreateSnakesGameDto, SnakesRollDto } from './dto/snakes-requests.dto.js';
import type { Snakes } from './rules/snakes-rules.js';
import { SnakesService } from './snakes.service.js';

@ApiTags(SNAKES.title)
@Controller('v1/snakes/games')
export class SnakesController {
  constructor(private readonly snakes: SnakesService) {}

  @Post()
  @CreateOperation(SNAKES, {
    id: 'createSnakesGame',
    summary: 'Create a game',
    body: CreateSnakesGameDto,
    examples: {
      ...NEW_GAME_EXAMPLES,
      'Scripted dice': { ...TWO_PEOPLE, dice: { script: [3, 4] } },
    },
    errors: ['dice-exhausted', 'unknown-reference'],
  })
  create(@Body() body: CreateSnakesGameDto): CreateAnswer<Snakes> {
    return this.snakes.create(body);
  }

  @Post(':id/roll')
  @MoveOperation(SNAKES, {
    id: 'rollSnakes',
    summary: 'Roll and move',
    body: SnakesRollDto,
    examples: DICE_MOVE_EXAMPLES,
    errors: ['dice-exhausted'],
  })
  roll(@Call() call: GameCall, @Body() body: SnakesRollDto): MoveAnswer<Snakes> {
    return this.snakes.roll(call, body);
  }

  @Get(':id/players/:seat')
  @GameOperation({
    id: 'getSnakesLocation',
    summary: 'Ask where a player stands',
    access: 'anyone',
    answer: { description: 'The player’s square.', type: LocationDto },
  })
  @ApiParam({ name: 'seat', description: 'From 0.', type: 'integer', example: 0 })
  locate(@Call() call: GameCall, @Param('seat') seat: string): Promise<LocationDto> {
    return this.snakes.locate(call, seat);
  }
}
