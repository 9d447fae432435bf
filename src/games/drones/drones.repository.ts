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
import { DronesGameEntity, type DronesGameOptions } from './drones.entity.js';

@Injectable()
export class DronesRepository implements GameRepository<DronesGameOptions> {
  private readonly byId = findGameStatement(this.games);

  constructor(
    @InjectRepository(DronesGameEntity) private readonly games: Repository<DronesGameEntity>,
    private readonly sql: Sql,
  ) {}

  async insert(
    game: GameEntity,
    options: DronesGameOptions,
    manager: EntityManager,
  ): Promise<void> {
    await manager.insert<object>(DronesGameEntity, { ...game, ...this.optionsOf(options) });
  }

  find(id: string): Promise<DronesGameEntity | null> {
    return this.sql.row<DronesGameEntity>(this.byId, id);
  }

  list(
    filter: GameFilter,
    { rulesetId, winsNeeded }: Partial<DronesGameOptions>,
  ): Promise<DronesGameEntity[]> {
    const select = newestGames(this.games, filter).addSelect(['game.rulesetId', 'game.winsNeeded']);
    if (rulesetId) select.andWhere({ rulesetId });
    if (winsNeeded) select.andWhere({ winsNeeded });
    return select.getMany();
  }

  optionsOf({ rulesetId, winsNeeded }: DronesGameOptions): DronesGameOptions {
    return { rulesetId, winsNeeded };
  }
}
