import { Injectable } from '@nestjs/common';
import type { Repository } from 'typeorm';
import type { Equipment } from '../engine/referee.js';
import type { GameTypes } from '../engine/rules.js';
import type { GameEntity } from './store/game.entity.js';

/** What a game's service hands to the shared code. `Options` are its entity's own columns. */
export interface GameKind<G extends GameTypes = GameTypes, Options extends object = object> {
  /** As it stands in paths, and the name of its child entity. */
  readonly kind: string;
  readonly repository: Pick<Repository<GameEntity & Options>, 'metadata' | 'target'>;
  readonly usesDice: boolean;

  /** The options of a stored game. They are served with it. */
  optionsOf(row: Options): Options;

  /** Called for every move, so it must cache whatever is costly. */
  equip(options: Options): Equipment<G> | Promise<Equipment<G>>;
}

/** The games that this server hosts, for work that no request starts. */
@Injectable()
export class GameKinds {
  private readonly byName = new Map<string, GameKind>();

  add(kind: GameKind): void {
    this.byName.set(kind.kind, kind);
  }

  find(name: string): GameKind | undefined {
    return this.byName.get(name);
  }
}
