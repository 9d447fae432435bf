import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { GameEntity, type Visibility } from './game.entity.js';

const NEWEST_BY_NAME = ['nameKey', 'kind', 'createdAt', 'gameId'];

/** Finds games by a player's name. It repeats fixed columns of the game, so one index sorts them. */
@Entity('game_names')
@Index('game_names_newest', NEWEST_BY_NAME)
@Index('game_names_newest_public', NEWEST_BY_NAME, { where: `visibility = 'public'` })
export class GameNameEntity {
  @PrimaryColumn('uuid', { name: 'game_id' })
  @ForeignKey(() => GameEntity, { name: 'game_names_game_id_fkey', onDelete: 'CASCADE' })
  gameId!: string;

  @PrimaryColumn('text', { name: 'name_key', collation: 'C' })
  nameKey!: string;

  @Column('text')
  kind!: string;

  @Column('text')
  visibility!: Visibility;

  @Column('timestamp with time zone', { name: 'created_at', precision: 3 })
  createdAt!: Date;
}
