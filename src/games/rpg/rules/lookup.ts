import { nameKey } from '../../../common/names.js';
import type { Value } from './values.js';
import type { CompiledWorld, Held } from './world.js';

/** Finds a world's parts by name. Each table is built when it is first needed. */
export class Lookup {
  private elementsById?: Map<string, number>;
  private elementsByKey?: Map<string, number>;
  private actionsByKey?: Map<string, number>;
  private texts?: Map<string, number>;

  constructor(readonly world: CompiledWorld) {}

  element(id: string): number | undefined {
    const { elements } = this.world;
    const exact = (this.elementsById ??= indexBy(elements, (element) => element.id)).get(id);
    if (exact !== undefined) return exact;
    this.elementsByKey ??= indexBy(elements, (element) => nameKey(element.id));
    return this.elementsByKey.get(nameKey(id));
  }

  action(id: string): number | undefined {
    this.actionsByKey ??= indexBy(this.world.actions, ({ key }) => key);
    return this.actionsByKey.get(nameKey(id));
  }

  /** Undefined for a text that the world does not have. */
  held(value: Value): Held | undefined {
    if (typeof value !== 'string') return value;
    this.texts ??= indexBy(this.world.texts, ({ text }) => text);
    return this.world.texts[this.texts.get(value) ?? -1];
  }
}

function indexBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, number> {
  const indexes = new Map<string, number>();
  items.forEach((item, index) => indexes.set(keyOf(item), index));
  return indexes;
}
