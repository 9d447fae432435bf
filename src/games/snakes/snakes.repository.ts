import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type EntityManager, Repository } from 'typeorm';
import { Sql } from '../../database/sql.js';
import { findGameStatement } from '../../play/store/find-game.js';
import {
  type GameFilter,
  type GameRepository,
  newestGames,
} from '../../play/store/game-repository.js';
import type { GameEntity } from '../../play/store/game.entity.js';
import { SnakesGameEntity, type SnakesGameOptions } from './snakes.entity.js';

@Injectable()
export class SnakesRepository implements GameRepository<SnakesGameOptions> {
  private readonly byId = findGameStatement(this.games);

  constructor(
    @InjectRepository(SnakesGameEntity) private readonly games: Repository<SnakesGameEntity>,
    private readonly sql: Sql,
  ) {}

  async insert(
    game: GameEntity,
    options: SnakesGameOptions,
    manager: EntityManager,
  ): Promise<void> {
    await manager.insert<object>(SnakesGameEntity, { ...game, ...this.optionsOf(options) });
  }

  find(id: string): Promise<SnakesGameEntity | null> {
    return this.sql.row<SnakesGameEntity>(this.byId, id);
  }

  list(filter: GameFilter, { boardId }: Partial<SnakesGameOptions>): Promise<SnakesGameEntity[]> {
    const select = newestGames(this.games, filter).addSelect(['game.boardId']);
    if (boardId) select.andWhere({ boardId });
    return select.getMany();
  }

  optionsOf({ boardId }: SnakesGameOptions): SnakesGameOptions {
    return { boardId };
  }
}
