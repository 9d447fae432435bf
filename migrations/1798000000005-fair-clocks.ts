import type { MigrationInterface, QueryRunner } from 'typeorm';

export default class FairClocks1798000000005 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE server_beats (
        id uuid PRIMARY KEY,
        seen_until timestamptz(3) NOT NULL,
        pending_moves json NOT NULL
      );

      CREATE TABLE outages (
        started_at timestamptz(3) PRIMARY KEY,
        ended_at timestamptz(3) NOT NULL
      );
      CREATE INDEX outages_ended_at ON outages (ended_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE server_beats, outages');
  }
}
