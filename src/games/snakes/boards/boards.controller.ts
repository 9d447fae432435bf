import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  CreateDefinitionOperation,
  DefinitionOperation,
} from '../../../definitions/definition-routes.js';
import type { Answer } from '../../../http/answer.js';
import { CalledBy, type Caller } from '../../../http/caller.js';
import {
  BoardAnalysisDto,
  BoardAnalysisQuery,
  type BoardDto,
  BOARDS,
  CreateBoardDto,
} from './board.dto.js';
import { BoardsService } from './boards.service.js';

@ApiTags(BOARDS.title)
@Controller(BOARDS.path)
export class BoardsController {
  constructor(private readonly boards: BoardsService) {}

  @Post()
  @CreateDefinitionOperation(BOARDS, {
    description: 'It must be possible to finish from every square that can be reached.',
    body: CreateBoardDto,
    examples: {
      'A short board': {
        name: 'Dash',
        size: 30,
        ladders: [{ from: 3, to: 16 }],
        snakes: [{ from: 27, to: 11 }],
      },
    },
    upload: ['json'],
  })
  create(@Body() body: CreateBoardDto): Promise<Answer<BoardDto>> {
    return this.boards.create(body);
  }

  @Get(':id/analysis')
  @DefinitionOperation(BOARDS, {
    id: 'getSnakesBoardAnalysis',
    summary: 'Work out a game’s length and each seat’s chance',
    access: 'anyone',
    answer: { description: 'The figures.', type: BoardAnalysisDto },
  })
  analyse(
    @Param('id') id: string,
    @Query() { players }: BoardAnalysisQuery,
    @CalledBy() caller: Caller,
  ): Promise<BoardAnalysisDto> {
    return this.boards.analyse(id, players, caller);
  }
}
