import { Check, Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { DefinitionEntity } from '../../../definitions/definition.entity.js';
import type { DronesMove } from '../rules/ruleset.js';

@Entity('drones_rulesets')
@Index('drones_rulesets_newest', ['createdAt', 'id'])
@Index('drones_rulesets_built_in', ['id'], { where: 'built_in' })
export class RulesetEntity extends DefinitionEntity {
  @Column('json')
  moves!: DronesMove[];
}

@Entity('drones_default_ruleset')
@Check('drones_default_ruleset_one_row', 'id')
export class DefaultRulesetEntity {
  @PrimaryColumn('boolean')
  id!: boolean;

  @Column({ type: 'text', name: 'ruleset_id', collation: 'C' })
  @ForeignKey(() => RulesetEntity, { name: 'drones_default_ruleset_ruleset_id_fkey' })
  rulesetId!: string;
}
