import { LazyJson } from '../../../common/large-json.js';
import { outlineWorld, type WorldOutline } from '../rules/outline.js';
import type { CompiledWorld } from '../rules/world.js';

/** A world's outline, made only as it is written. */
export function lazyOutline(world: CompiledWorld): Record<keyof WorldOutline, LazyJson> {
  const list = (name: keyof WorldOutline): LazyJson =>
    LazyJson.ofRanges('list', world[name].length, (range) => outlineWorld(world, range)[name]);
  return { elements: list('elements'), actions: list('actions'), triggers: list('triggers') };
}
