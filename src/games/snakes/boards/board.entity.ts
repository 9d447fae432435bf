import { Column, Entity, Index } from 'typeorm';
import { DefinitionEntity } from '../../../definitions/definition.entity.js';
import type { Board, Jump } from '../rules/board.js';

@Entity('snakes_boards')
@Index('snakes_boards_newest', ['createdAt', 'id'])
@Index('snakes_boards_built_in', ['id'], { where: 'built_in' })
export class BoardEntity extends DefinitionEntity implements Board {
  @Column('smallint')
  size!: number;

  @Column('json')
  ladders!: Jump[];

  @Column('json')
  snakes!: Jump[];
}
