import { Injectable } from '@nestjs/common';
import { DataSource, Repository } from 'typeorm';
import { DronesGameEntity } from './drones.entity.js';

@Injectable()
export class DronesRepository extends Repository<DronesGameEntity> {
  constructor(dataSource: DataSource) {
    super(DronesGameEntity, dataSource.manager);
  }
}
