import { Check, Column, Entity, PrimaryColumn } from 'typeorm';

/** One row, shared by all servers. */
@Entity('heartbeat')
@Check('heartbeat_one_row', 'id')
export class HeartbeatEntity {
  @PrimaryColumn('boolean')
  id!: true;

  @Column('timestamp with time zone', { name: 'beat_at', precision: 3 })
  beatAt!: Date;

  /** The first beat after the latest gap. */
  @Column('timestamp with time zone', { name: 'resumed_at', precision: 3 })
  resumedAt!: Date;
}
