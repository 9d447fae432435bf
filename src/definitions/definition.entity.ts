import { Column, PrimaryColumn } from 'typeorm';
import type { Issue } from '../common/rejection.js';

/** The columns of every collection of definitions. A row never changes once it is made. */
export abstract class DefinitionEntity {
  /** A slug if built in, else a UUID. */
  @PrimaryColumn('text', { collation: 'C' })
  id!: string;

  @Column('text', { nullable: true })
  name!: string | null;

  @Column('boolean', { name: 'built_in' })
  builtIn!: boolean;

  @Column('timestamp with time zone', { name: 'created_at', precision: 3, default: () => 'now()' })
  createdAt!: Date;

  @Column('json')
  warnings!: Issue[];
}
