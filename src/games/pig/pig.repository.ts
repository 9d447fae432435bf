import { Injectable } from '@nestjs/common';
import { DataSource, Repository } from 'typeorm';
import { PigGameEntity } from './pig.entity.js';

@Injectable()
export class PigRepository extends Repository<PigGameEntity> {
  constructor(dataSource: DataSource) {
    super(PigGameEntity, dataSource.manager);
  }
}
