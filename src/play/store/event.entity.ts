import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import type { GameEvent } from '../../engine/events.js';
import { GameEntity } from './game.entity.js';

@Entity('events')
export class EventEntity {
  @PrimaryColumn('uuid', { name: 'game_id' })
  @ForeignKey(() => GameEntity, { name: 'events_game_id_fkey', onDelete: 'CASCADE' })
  gameId!: string;

  @PrimaryColumn('integer')
  seq!: number;

  @Column('timestamp with time zone', { precision: 3 })
  at!: Date;

  /** Its hidden part included. */
  @Column('json')
  data!: GameEvent;
}
