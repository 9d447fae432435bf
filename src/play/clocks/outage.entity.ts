import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

/** A time in which no server could take moves, or one had to refuse them for overload. */
@Entity('outages')
export class OutageEntity {
  @PrimaryColumn('timestamp with time zone', { name: 'started_at', precision: 3 })
  startedAt!: Date;

  @Column('timestamp with time zone', { name: 'ended_at', precision: 3 })
  @Index('outages_ended_at')
  endedAt!: Date;
}
