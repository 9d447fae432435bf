import { Column, Entity, Index } from 'typeorm';
import { DefinitionEntity } from '../../../definitions/definition.entity.js';

export interface WorldSource {
  source: string;
  languageVersion: number;
}

/** Only the source is stored, so the compiled form is free to change between releases. */
@Entity('rpg_worlds')
@Index('rpg_worlds_newest', ['createdAt', 'id'])
@Index('rpg_worlds_built_in', ['id'], { where: 'built_in' })
export class WorldEntity extends DefinitionEntity implements WorldSource {
  @Column('text')
  source!: string;

  @Column('smallint', { name: 'language_version' })
  languageVersion!: number;
}
