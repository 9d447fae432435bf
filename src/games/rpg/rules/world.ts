export const COMPARISONS = ['>', '<', '==', '!=', '<=', '>='] as const;
export type Comparison = (typeof COMPARISONS)[number];

export const OPERATIONS = ['=', '+', '-', '*', '/'] as const;
export type Operation = (typeof OPERATIONS)[number];

export const ENDINGS = ['won', 'lost'] as const;
export type Ending = (typeof ENDINGS)[number];

/** An interned string. Play never creates strings, so they can be compared by index. */
export interface Text {
  index: number;
  text: string;
  bytes: number;
}

/** A value as the engine holds it. */
export type Held = number | Text | null;

/** Elements are referred to by their place in `CompiledWorld.elements`. */
export interface Operand {
  /** The element that `ValueFrom` names, or null to use `literal`. */
  from: number | null;
  literal: Held;
}

export interface Condition extends Operand {
  line: number;
  target: number;
  comparison: Comparison;
}

export interface DiceRoll {
  count: number;
  sides: number;
  bonus: number;
}

export interface Setter extends Operand {
  kind: 'set';
  line: number;
  target: number;
  operation: Operation;
  /** Used in place of the operand. */
  roll: DiceRoll | null;
}

export interface Say {
  kind: 'say';
  line: number;
  /** Literal text, and the indexes of the elements whose values are inserted. */
  parts: (string | number)[];
}

export type Step = Setter | Say | { kind: 'end'; line: number; outcome: Ending };

export interface Element {
  id: string;
  parent: number | null;
  label: string | null;
  value: Held;
  min: number | null;
  max: number | null;
}

/** What actions and triggers share. */
export interface Script {
  line: number;
  /** The element that it stands in. */
  element: number;
  once: boolean;
  requires: Condition[];
  steps: Step[];
}

export interface Action extends Script {
  id: string;
  /** The id's `nameKey`. */
  key: string;
  label: string | null;
}

export interface Trigger extends Script {
  condition: Condition;
  becomes: boolean;
  /** Whether a `becomes` trigger's whole condition holds when a game starts. */
  holdsAtStart: boolean;
}

/** A world ready to play: plain data of a fixed depth, with every list in file order. */
export interface CompiledWorld {
  languageVersion: number;
  elements: Element[];
  actions: Action[];
  triggers: Trigger[];
  texts: Text[];
  /** By element, the triggers that watch it. */
  watchers: (number[] | null)[];
  /** The size of all the starting values. */
  valueBytes: number;
}
