import { Map as PersistentMap, Set as PersistentSet } from 'immutable';
import { at } from '../../../common/at.js';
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

export function saveState({ elements, actions }: CompiledWorld, state: RpgState): SavedState {
  return {
    values: sorted(state.values.keys()).map((element) => [
      at(elements, element).id,
      toValue(state.values.get(element, null)),
    ]),
    spentActions: sorted(state.spentActions).map((action) => at(actions, action).id),
    spentTriggers: sorted(state.spentTriggers),
    flippedTriggers: sorted(state.flippedTriggers),
    outcome: state.outcome,
  };
}

/** Throws `DamagedState` for anything that play in this world could not have saved. */
export function restoreState(lookup: Lookup, saved: unknown): RpgState {
  const { elements, actions, triggers } = lookup.world;
  const fields = (saved ?? {}) as Partial<Record<keyof SavedState, unknown>>;
  const list = <Item>(field: keyof SavedState, read: (item: unknown) => Item | null): Item[] => {
    const items = fields[field];
    if (!Array.isArray(items)) throw new DamagedState(`${field} is not a list`);
    return items.map((item: unknown, index) => {
      const found = read(item);
      if (found === null) throw new DamagedState(`${field}[${index}] does not fit the world`);
      return found;
    });
  };
  const triggerSet = (field: keyof SavedState, flag: keyof Trigger): PersistentSet<number> =>
    PersistentSet(
      list(field, (index) => (typeof index === 'number' && triggers[index]?.[flag] ? index : null)),
    );

  const changes = list('values', (pair) => readChange(lookup, pair));
  const values = PersistentMap(changes);
  if (values.size < changes.length) throw new DamagedState('values names an element twice');
  const spentActions = list('spentActions', (id) => {
    const action = typeof id === 'string' ? lookup.action(id) : undefined;
    return action !== undefined && at(actions, action).once ? action : null;
  });
  const outcome = [...ENDINGS, null].find((ending) => ending === fields.outcome);
  if (outcome === undefined) throw new DamagedState('outcome is not won, lost or null');
  return {
    values,
    growth: changes.reduce(
      (sum, [element, held]) => sum + sizeOf(held) - sizeOf(at(elements, element).value),
      0,
    ),
    spentActions: PersistentSet(spentActions),
    spentTriggers: triggerSet('spentTriggers', 'once'),
    flippedTriggers: triggerSet('flippedTriggers', 'becomes'),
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
