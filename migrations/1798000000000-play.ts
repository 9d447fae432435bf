import type { MigrationInterface, QueryRunner } from 'typeorm';

export default class Play1798000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The free space lets a move rewrite its game within the page, touching no index.
      CREATE TABLE games (
        id uuid PRIMARY KEY,
        kind text NOT NULL,
        status text NOT NULL,
        version integer NOT NULL,
        players json NOT NULL,
        waiting_on smallint[] NOT NULL,
        winner_seat smallint,
        end_reason text,
        visibility text NOT NULL,
        ranked boolean NOT NULL,
        dice_mode text,
        dice_seed text,
        dice_script smallint[],
        roll_count integer NOT NULL,
        face_count integer NOT NULL,
        turn_seconds integer,
        deadline timestamptz(3),
        host_token_hash text NOT NULL,
        host_seats smallint[] NOT NULL,
        seat_token_hashes text[] NOT NULL,
        state json NOT NULL,
        state_version integer NOT NULL,
        created_at timestamptz(3) NOT NULL,
        updated_at timestamptz(3) NOT NULL,
        idle_since timestamptz(3)
      ) WITH (fillfactor = 70);
      CREATE INDEX games_newest ON games (kind, created_at, id);
      CREATE INDEX games_newest_by_status ON games (kind, visibility, status, created_at, id);
      CREATE INDEX games_newest_public ON games (kind, created_at, id) WHERE visibility = 'public';
      CREATE INDEX games_deadline ON games (deadline) WHERE deadline IS NOT NULL;
      CREATE INDEX games_idle_since ON games (idle_since) WHERE idle_since IS NOT NULL;

      CREATE TABLE events (
        game_id uuid REFERENCES games ON DELETE CASCADE,
        seq integer,
        at timestamptz(3) NOT NULL,
        data json NOT NULL,
        PRIMARY KEY (game_id, seq)
      );

      CREATE TABLE receipts (
        game_id uuid REFERENCES games ON DELETE CASCADE,
        key text COLLATE "C",
        fingerprint text NOT NULL,
        first_seq integer NOT NULL,
        last_seq integer NOT NULL,
        PRIMARY KEY (game_id, key)
      );

      CREATE TABLE game_names (
        game_id uuid REFERENCES games ON DELETE CASCADE,
        name_key text COLLATE "C",
        kind text NOT NULL,
        visibility text NOT NULL,
        created_at timestamptz(3) NOT NULL,
        PRIMARY KEY (game_id, name_key)
      );
      CREATE INDEX game_names_newest ON game_names (name_key, kind, created_at, game_id);
      CREATE INDEX game_names_newest_public ON game_names (name_key, kind, created_at, game_id)
        WHERE visibility = 'public';

      CREATE TABLE standings (
        name_key text COLLATE "C",
        kind text,
        name text NOT NULL,
        played integer NOT NULL,
        won integer NOT NULL,
        PRIMARY KEY (name_key, kind)
      );
      CREATE INDEX standings_ranking ON standings (kind, (-won), name_key);

      CREATE TABLE heartbeat (
        id boolean PRIMARY KEY CONSTRAINT heartbeat_one_row CHECK (id),
        beat_at timestamptz(3) NOT NULL,
        resumed_at timestamptz(3) NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE heartbeat, standings, game_names, receipts, events, games;
    `);
  }
}
