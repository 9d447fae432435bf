import { Injectable } from '@nestjs/common';
import type { Pool, QueryResultRow } from 'pg';
import { DataSource } from 'typeorm';
import { DatabaseHost, SILENCE_TIMEOUT_MS } from './database-host.js';
import { limitLoans } from './pool-guards.js';

/** SQL that each connection prepares once, under its name. */
export interface Statement {
  name: string;
  text: string;
}

/** Prepared statements on TypeORM's pool, for the hot paths: TypeORM cannot prepare. */
@Injectable()
export class Sql {
  readonly pool: Pool;

  constructor(dataSource: DataSource, host: DatabaseHost) {
    this.pool = (dataSource.driver as unknown as { master: Pool }).master;
    if (!host.embedded) limitLoans(this.pool, SILENCE_TIMEOUT_MS);
  }

  async rows<Row extends QueryResultRow>(
    statement: Statement,
    ...values: unknown[]
  ): Promise<Row[]> {
    return (await this.pool.query<Row>({ ...statement, values })).rows;
  }
}
