import type { MigrationInterface, QueryRunner } from 'typeorm';

export default class Rpg1798000000004 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE rpg_worlds (
        id text COLLATE "C" PRIMARY KEY,
        name text,
        built_in boolean NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        warnings json NOT NULL,
        source text NOT NULL,
        language_version smallint NOT NULL
      );
      CREATE INDEX rpg_worlds_newest ON rpg_worlds (created_at, id);
      CREATE INDEX rpg_worlds_built_in ON rpg_worlds (id) WHERE built_in;

      ALTER TABLE games ADD rpg_world_id text COLLATE "C" REFERENCES rpg_worlds;
      CREATE INDEX games_rpg_world ON games (rpg_world_id)
        WHERE rpg_world_id IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM games WHERE kind = 'rpg';
      ALTER TABLE games DROP rpg_world_id;
      DROP TABLE rpg_worlds;
    `);
  }
}
