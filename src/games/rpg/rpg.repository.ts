import { Injectable } from '@nestjs/common';
import { DataSource, Repository } from 'typeorm';
import { RpgGameEntity } from './rpg.entity.js';

@Injectable()
export class RpgRepository extends Repository<RpgGameEntity> {
  constructor(dataSource: DataSource) {
    super(RpgGameEntity, dataSource.manager);
  }
}
