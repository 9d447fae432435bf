import { Injectable } from '@nestjs/common';
import { DataSource, Repository } from 'typeorm';
import { SnakesGameEntity } from './snakes.entity.js';

@Injectable()
export class SnakesRepository extends Repository<SnakesGameEntity> {
  constructor(dataSource: DataSource) {
    super(SnakesGameEntity, dataSource.manager);
  }
}
