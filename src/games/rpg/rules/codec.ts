import { Map as PersistentMap, Set as PersistentSet } from 'immutable';
import { at } from '../../../common/at.js';
import { forEachInSteps, type Steps } from '../../../common/steps.js';
import type { Lookup } from './lookup.js';
import { MAX_NUMBER } from './numbers.js';
import type { RpgState } from './state.js';
import { isSame, sizeOf, toValue, type Value } from './values.js';
import { type CompiledWorld, type Ending, ENDINGS, type Held, type Trigger } from './world.js';

/** A state as JSON. Lists are in file order, and triggers are counted from 0. */
export interface SavedState {
  /** The elements that differ from the start. Pairs keep their order in any JSON store. */
  values: [id: string, value: Value][];
  spentActions: string[];
  spentTriggers: number[];
  flippedTriggers: number[];
  outcome: Ending | null;
}

export class DamagedState extends Error {}

export function* saveState(
  { elements, actions }: CompiledWorld,
  state: RpgState,
): Steps<SavedState> {
  const changed: number[] = [];
  yield* forEachInSteps(state.values.keys(), (element) => changed.push(element));
  const values: SavedState['values'] = [];
  yield* forEachInSteps(sorted(changed), (element) =>
    values.push([at(elements, element).id, toValue(state.values.get(element, null))]),
  );
  return {
    values,
    spentActions: sorted(state.spentActions).map((action) => at(actions, action).id),
    spentTriggers: sorted(state.spentTriggers),
    flippedTriggers: sorted(state.flippedTriggers),
    outcome: state.outcome,
  };
}

/** Throws `DamagedState` for anything that play in this world could not have saved. */
export function* restoreState(lookup: Lookup, saved: unknown): Steps<RpgState> {
  const { elements, actions, triggers } = lookup.world;
  const fields = (saved ?? {}) as Partial<Record<keyof SavedState, unknown>>;
  const each = <Item>(
    field: keyof SavedState,
    read: (item: unknown) => Item | null,
    keep: (found: Item) => void,
  ): Steps<void> => {
    const items = fields[field];
    if (!Array.isArray(items)) throw new DamagedState(`${field} is not a list`);
    return forEachInSteps(items, (item: unknown, index) => {
      const found = read(item);
      if (found === null) throw new DamagedState(`${field}[${index}] does not fit the world`);
      keep(found);
    });
  };
  function* setOf(
    field: keyof SavedState,
    read: (item: unknown) => number | null,
  ): Steps<PersistentSet<number>> {
    const members = PersistentSet<number>().asMutable();
    yield* each(field, read, (member) => members.add(member));
    return members.asImmutable();
  }
  const triggerWith = (flag: keyof Trigger) => (index: unknown) =>
    typeof index === 'number' && triggers[index]?.[flag] ? index : null;

  const values = PersistentMap<number, Held>().asMutable();
  let growth = 0;
  yield* each(
    'values',
    (pair) => readChange(lookup, pair),
    ([element, held]) => {
      if (values.has(element)) throw new DamagedState('values names an element twice');
      values.set(element, held);
      growth += sizeOf(held) - sizeOf(at(elements, element).value);
    },
  );
  const spentActions = yield* setOf('spentActions', (id) => {
    const action = typeof id === 'string' ? lookup.action(id) : undefined;
    return action !== undefined && at(actions, action).once ? action : null;
  });
  const outcome = [...ENDINGS, null].find((ending) => ending === fields.outcome);
  if (outcome === undefined) throw new DamagedState('outcome is not won, lost or null');
  return {
    values: values.asImmutable(),
    growth,
    spentActions,
    spentTriggers: yield* setOf('spentTriggers', triggerWith('once')),
    flippedTriggers: yield* setOf('flippedTriggers', triggerWith('becomes')),
    outcome,
  };
}

function readChange(lookup: Lookup, pair: unknown): [number, Held] | null {
  const [id, value] = Array.isArray(pair) ? (pair as unknown[]) : [];
  const element = typeof id === 'string' ? lookup.element(id) : undefined;
  if (element === undefined) return null;
  const { min, max, value: start } = at(lookup.world.elements, element);
  const inRange =
    typeof value === 'number' &&
    value >= (min ?? -MAX_NUMBER) &&
    value <= (max ?? MAX_NUMBER) &&
    (Number.isInteger(value) || Number(value.toPrecision(15)) === value);
  const held =
    inRange || value === null || typeof value === 'string' ? lookup.held(value) : undefined;
  return held === undefined || isSame(held, start) ? null : [element, held];
}

function sorted(indexes: Iterable<number>): number[] {
  return Array.from(Uint32Array.from(indexes).sort());
}
