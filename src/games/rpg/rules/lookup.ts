import { nameKey } from '../../../common/names.js';
import { finish, forEachInSteps, type Steps } from '../../../common/steps.js';
import type { Value } from './values.js';
import type { CompiledWorld, Held } from './world.js';

type Index = Map<string, number>;

/** Finds a world's parts by name. Each table is built when it is first needed. */
export class Lookup {
  private elementsById?: Index;
  private elementsByKey?: Index;
  private actionsByKey?: Index;
  private texts?: Index;

  constructor(readonly world: CompiledWorld) {}

  /** Builds the tables that play needs, for a caller that cannot afford to build one in one go. */
  *prepare(): Steps<void> {
    yield* this.indexElements();
    yield* this.indexActions();
    yield* this.indexTexts();
  }

  element(id: string): number | undefined {
    const exact = (this.elementsById ?? finish(this.indexElements())).get(id);
    if (exact !== undefined) return exact;
    this.elementsByKey ??= finish(indexBy(this.world.elements, (element) => nameKey(element.id)));
    return this.elementsByKey.get(nameKey(id));
  }

  action(id: string): number | undefined {
    return (this.actionsByKey ?? finish(this.indexActions())).get(nameKey(id));
  }

  /** Undefined for a text that the world does not have. */
  held(value: Value): Held | undefined {
    if (typeof value !== 'string') return value;
    return this.world.texts[(this.texts ?? finish(this.indexTexts())).get(value) ?? -1];
  }

  private *indexElements(): Steps<Index> {
    return (this.elementsById = yield* indexBy(this.world.elements, ({ id }) => id));
  }

  private *indexActions(): Steps<Index> {
    return (this.actionsByKey = yield* indexBy(this.world.actions, ({ key }) => key));
  }

  private *indexTexts(): Steps<Index> {
    return (this.texts = yield* indexBy(this.world.texts, ({ text }) => text));
  }
}

function* indexBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Steps<Index> {
  const indexes: Index = new Map();
  yield* forEachInSteps(items, (item, index) => indexes.set(keyOf(item), index));
  return indexes;
}
