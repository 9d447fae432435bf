import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

/** The `kind` of the rows that add up every game, so that the overall board needs no sum. */
export const ALL_KINDS = '*';

@Entity('standings')
// On (kind, -won, name_key), which TypeORM cannot express.
@Index('standings_ranking', { synchronize: false })
export class StandingEntity {
  @PrimaryColumn('text', { name: 'name_key', collation: 'C' })
  nameKey!: string;

  @PrimaryColumn('text')
  kind!: string;

  /** As it was first spelled. */
  @Column('text')
  name!: string;

  @Column('integer')
  played!: number;

  @Column('integer')
  won!: number;
}
