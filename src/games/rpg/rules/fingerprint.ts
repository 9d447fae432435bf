import { toValue } from './values.js';
import type { CompiledWorld, Condition, Held, Script, Step } from './world.js';

/**
 * Tells worlds apart, so that a save is not restored into the wrong one. Comments, layout, labels
 * and the wording of a `Say` do not count. It guards against mix-ups, not forgery.
 */
export function fingerprint({ elements, actions, triggers }: CompiledWorld): string {
  const operand = (from: number | null, literal: Held): unknown => [from, toValue(literal)];
  const condition = ({ target, comparison, from, literal }: Condition): unknown => [
    target,
    comparison,
    operand(from, literal),
  ];
  const step = (item: Step): unknown[] => {
    if (item.kind !== 'set') return item.kind === 'end' ? [item.outcome] : [];
    const { target, operation, from, literal, roll } = item;
    return [
      target,
      operation,
      roll ? [roll.count, roll.sides, roll.bonus] : operand(from, literal),
    ];
  };
  const script = ({ once, requires, steps }: Script): unknown => [
    once,
    requires.map(condition),
    steps.flatMap(step),
  ];
  // Saves hold this hash, so it is taken from the rules and not from how they are compiled.
  const rules = [
    elements.map(({ id, value, min, max }) => [id, toValue(value), min, max]),
    actions.map((action) => [action.id, script(action)]),
    triggers.map((trigger) => [condition(trigger.condition), trigger.becomes, script(trigger)]),
  ];
  return hash(JSON.stringify(rules));
}

/** Two 32-bit multiplicative hashes. The platform's digests are asynchronous or Node's own. */
function hash(text: string): string {
  return [0x01000193, 0x5bd1e995]
    .map((prime) => {
      let sum = 0x811c9dc5;
      for (let index = 0; index < text.length; index++) {
        sum = Math.imul(sum ^ text.charCodeAt(index), prime);
        sum ^= sum >>> 15;
      }
      return (sum >>> 0).toString(16).padStart(8, '0');
    })
    .join('');
}
