import type { MigrationInterface, QueryRunner } from 'typeorm';

export default class Snakes1798000000003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE snakes_boards (
        id text COLLATE "C" PRIMARY KEY,
        name text,
        built_in boolean NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        warnings json NOT NULL,
        size smallint NOT NULL,
        ladders json NOT NULL,
        snakes json NOT NULL
      );
      CREATE INDEX snakes_boards_newest ON snakes_boards (created_at, id);
      CREATE INDEX snakes_boards_built_in ON snakes_boards (id) WHERE built_in;

      ALTER TABLE games ADD snakes_board_id text COLLATE "C" REFERENCES snakes_boards;
      CREATE INDEX games_snakes_board ON games (snakes_board_id)
        WHERE snakes_board_id IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM games WHERE kind = 'snakes';
      ALTER TABLE games DROP snakes_board_id;
      DROP TABLE snakes_boards;
    `);
  }
}
