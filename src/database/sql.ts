import { Injectable } from '@nestjs/common';
import type { Pool, QueryResultRow } from 'pg';
import { DataSource } from 'typeorm';

/** SQL that each connection prepares once, under its name. */
export interface Statement {
  name: string;
  text: string;
}

/** Prepared statements on TypeORM's pool, for the hot paths: TypeORM cannot prepare. */
@Injectable()
export class Sql {
  readonly pool: Pool;

  constructor(dataSource: DataSource) {
    this.pool = (dataSource.driver as unknown as { master: Pool }).master;
  }

  async rows<Row extends QueryResultRow>(
    statement: Statement,
    ...values: unknown[]
  ): Promise<Row[]> {
    return (await this.pool.query<Row>({ ...statement, values })).rows;
  }
}
