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
import { PigGameEntity } from './pig.entity.js';
import type { PigOptions } from './rules/pig-rules.js';

@Injectable()
export class PigRepository implements GameRepository<PigOptions> {
  private readonly byId = findGameStatement(this.games);

  constructor(
    @InjectRepository(PigGameEntity) private readonly games: Repository<PigGameEntity>,
    private readonly sql: Sql,
  ) {}

  async insert(game: GameEntity, options: PigOptions, manager: EntityManager): Promise<void> {
    await manager.insert<object>(PigGameEntity, { ...game, ...this.optionsOf(options) });
  }

  find(id: string): Promise<PigGameEntity | null> {
    return this.sql.row<PigGameEntity>(this.byId, id);
  }

  list(
    filter: GameFilter,
    { variant, targetScore, maxDice }: Partial<PigOptions>,
  ): Promise<PigGameEntity[]> {
    const select = newestGames(this.games, filter).addSelect([
      'game.variant',
      'game.targetScore',
      'game.maxDice',
    ]);
    if (variant) select.andWhere({ variant });
    if (targetScore) select.andWhere({ targetScore });
    if (maxDice) select.andWhere({ maxDice });
    return select.getMany();
  }

  optionsOf({ variant, targetScore, maxDice }: PigOptions): PigOptions {
    return { variant, targetScore, maxDice };
  }
}
