import type { MigrationInterface, QueryRunner } from 'typeorm';

export default class Pig1798000000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE games
        ADD pig_variant text,
        ADD pig_target_score smallint,
        ADD pig_max_dice smallint;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM games WHERE kind = 'pig';
      ALTER TABLE games DROP pig_variant, DROP pig_target_score, DROP pig_max_dice;
    `);
  }
}
