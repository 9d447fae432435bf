import type { MigrationInterface, QueryRunner } from 'typeorm';

export default class Drones1798000000002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE drones_rulesets (
        id text COLLATE "C" PRIMARY KEY,
        name text,
        built_in boolean NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        warnings json NOT NULL,
        moves json NOT NULL
      );
      CREATE INDEX drones_rulesets_newest ON drones_rulesets (created_at, id);
      CREATE INDEX drones_rulesets_built_in ON drones_rulesets (id) WHERE built_in;

      ALTER TABLE games ADD drones_ruleset_id text COLLATE "C" REFERENCES drones_rulesets;
      CREATE INDEX games_drones_ruleset ON games (drones_ruleset_id)
        WHERE drones_ruleset_id IS NOT NULL;
      ALTER TABLE games ADD drones_wins_needed smallint;

      CREATE TABLE drones_default_ruleset (
        id boolean PRIMARY KEY CONSTRAINT drones_default_ruleset_one_row CHECK (id),
        ruleset_id text COLLATE "C" NOT NULL REFERENCES drones_rulesets
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM games WHERE kind = 'drones';
      ALTER TABLE games DROP drones_ruleset_id, DROP drones_wins_needed;
      DROP TABLE drones_default_ruleset, drones_rulesets;
    `);
  }
}
