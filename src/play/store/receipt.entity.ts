import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { GameEntity } from './game.entity.js';

/** Says that a move with a retry key was committed, and which events it caused. */
@Entity('receipts')
export class ReceiptEntity {
  @PrimaryColumn('uuid', { name: 'game_id' })
  @ForeignKey(() => GameEntity, { name: 'receipts_game_id_fkey', onDelete: 'CASCADE' })
  gameId!: string;

  /** A digest of the token and the `Idempotency-Key`. */
  @PrimaryColumn('text', { collation: 'C' })
  key!: string;

  /** A digest of the route and the body. */
  @Column('text')
  fingerprint!: string;

  @Column('integer', { name: 'first_seq' })
  firstSeq!: number;

  @Column('integer', { name: 'last_seq' })
  lastSeq!: number;
}

export type Receipt = Pick<ReceiptEntity, 'key' | 'fingerprint'>;
