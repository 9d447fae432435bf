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
import { RpgGameEntity, type RpgGameOptions } from './rpg.entity.js';

@Injectable()
export class RpgRepository implements GameRepository<RpgGameOptions> {
  private readonly byId = findGameStatement(this.games);

  constructor(
    @InjectRepository(RpgGameEntity) private readonly games: Repository<RpgGameEntity>,
    private readonly sql: Sql,
  ) {}

  async insert(game: GameEntity, options: RpgGameOptions, manager: EntityManager): Promise<void> {
    await manager.insert<object>(RpgGameEntity, { ...game, ...this.optionsOf(options) });
  }

  find(id: string): Promise<RpgGameEntity | null> {
    return this.sql.row<RpgGameEntity>(this.byId, id);
  }

  list(filter: GameFilter, { worldId }: Partial<RpgGameOptions>): Promise<RpgGameEntity[]> {
    const select = newestGames(this.games, filter).addSelect(['game.worldId']);
    if (worldId) select.andWhere({ worldId });
    return select.getMany();
  }

  optionsOf({ worldId }: RpgGameOptions): RpgGameOptions {
    return { worldId };
  }
}
