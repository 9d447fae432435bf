import { at } from '../../../common/at.js';
import { nameKey, quote } from '../../../common/names.js';
import type { Checked } from '../../../common/rejection.js';
import { Diagnostics } from '../../../xml/diagnostics.js';
import { readXml } from '../../../xml/read.js';
import { MAX_DEPTH, TOO_DEEP } from '../../../xml/tidy.js';
import { ScriptCompiler } from './compile-script.js';
import { checkGrammar, type Node } from './grammar.js';
import { Ids } from './ids.js';
import { Literals } from './literals.js';
import { warnOfSuspectText } from './suspect-text.js';
import { describe, isText, sizeOf, test } from './values.js';
import type { Action, CompiledWorld, Condition, Element, Script, Trigger } from './world.js';

export type { CompiledWorld };

/** Stored with each world, so that a later language can still play it as it was written. */
export const LANGUAGE_VERSION = 2;

export function compileWorld(
  source: string | Uint8Array,
  languageVersion: number = LANGUAGE_VERSION,
  charset?: string,
): Checked<CompiledWorld> {
  const report = new Diagnostics();
  if (languageVersion > LANGUAGE_VERSION) {
    const message = `This world is in version ${languageVersion} of the language, and this Parlour reads up to version ${LANGUAGE_VERSION}. Upgrade Parlour.`;
    report.error('unsupported-version', null, message);
    return report.conclude<CompiledWorld>(null);
  }
  const tags = readXml(source, report, charset);
  const compiler = new WorldCompiler(report, languageVersion);
  return report.conclude(tags && compiler.compile(checkGrammar(tags, report)));
}

/** Carries on past errors to find the rest; the world that it then gives is thrown away. */
class WorldCompiler {
  private readonly elements: Element[] = [];
  private readonly actions: Action[] = [];
  private readonly triggers: Trigger[] = [];
  private readonly places = new Map<Node | null, { index: number; depth: number }>();
  private readonly scripts = new Map<Node | null, Script>();
  private readonly endLines = new Map<Node | null, number>();
  private readonly elementIds: Ids;
  private readonly actionIds: Ids;
  private readonly literals: Literals;
  private readonly scriptCompiler: ScriptCompiler;

  constructor(
    private readonly report: Diagnostics,
    private readonly languageVersion: number,
  ) {
    this.elementIds = new Ids('element', report);
    this.actionIds = new Ids('action', report);
    this.literals = new Literals(report, languageVersion);
    this.scriptCompiler = new ScriptCompiler(this.elements, this.elementIds, this.literals, report);
  }

  compile(nodes: Node[]): CompiledWorld {
    // Elements go first, since a target may stand anywhere in the file.
    for (const node of nodes) if (node.name === 'Element') this.addElement(node);
    for (const node of nodes) {
      if (node.name === 'Action') this.addAction(node);
      else if (node.name === 'Trigger') this.addTrigger(node);
      else if (!['GameConfig', 'Elements', 'Element'].includes(node.name)) this.addStep(node);
    }
    const { elements, actions, triggers } = this;
    if (elements.length === 0 && !this.report.failed) {
      const message = 'The world has no elements. Add one, such as <Element Id="Hero" />.';
      this.report.error('empty-world', nodes[0]?.line ?? 1, message);
    }
    const world = {
      languageVersion: this.languageVersion,
      elements,
      actions,
      triggers,
      texts: this.literals.texts,
      watchers: this.linkTriggers(),
      valueBytes: elements.reduce((sum, { value }) => sum + sizeOf(value), 0),
    };
    warnOfSuspectText(world, this.elementIds, this.report);
    return world;
  }

  private addElement(node: Node): void {
    const { Id, Label, Value, Min, Max } = node.attributes;
    const index = this.elements.length;
    const parent = this.places.get(node.parent);
    const depth = (parent?.depth ?? 0) + 1;
    if (depth === MAX_DEPTH + 1) this.report.error('too-deep', node.line, TOO_DEEP);
    this.places.set(node, { index, depth });
    const element = {
      id: this.elementIds.define(Id, index),
      parent: parent?.index ?? null,
      label: this.literals.label(Label),
      value: this.literals.value(Value),
      min: this.literals.number(Min),
      max: this.literals.number(Max),
    };
    if (element.min !== null || element.max !== null) this.checkBounds(element, node.line);
    this.elements.push(element);
  }

  private checkBounds({ id, value, min, max }: Element, line: number): void {
    const low = min ?? -Infinity;
    const high = max ?? Infinity;
    if (low > high) {
      const message = `The Min of ${quote(id)} is above its Max. Swap them.`;
      this.report.error('invalid-bounds', line, message);
    } else if (isText(value) || (value ?? 0) < low || (value ?? 0) > high) {
      const message = `${quote(id)} starts as ${describe(value)}, which is not a number within its Min and Max. Change its Value.`;
      if (value === null) this.report.warn('value-out-of-bounds', line, message);
      else this.report.error('value-out-of-bounds', line, message);
    }
  }

  private addAction(node: Node): void {
    const id = this.actionIds.define(node.attributes.Id, this.actions.length);
    const label = this.literals.label(node.attributes.Label);
    this.actions.push({ id, key: nameKey(id), label, ...this.openScript(node) });
  }

  private addTrigger(node: Node): void {
    const script = this.openScript(node);
    const condition = this.scriptCompiler.condition(node);
    const becomes = this.literals.word(node.attributes.When, ['changes', 'becomes']) === 'becomes';
    if (condition) this.triggers.push({ condition, becomes, holdsAtStart: false, ...script });
  }

  private openScript(node: Node): Script {
    if (node.idle) {
      const code = node.name === 'Action' ? 'empty-action' : 'empty-trigger';
      this.report.warn(
        code,
        node.line,
        `This <${node.name}> does nothing. Add a Setter, Say or End.`,
      );
    }
    const script = {
      line: node.line,
      element: this.places.get(node.parent)?.index ?? 0,
      once: this.literals.word(node.attributes.Once, ['true', 'false']) === 'true',
      requires: [],
      steps: [],
    };
    this.scripts.set(node, script);
    return script;
  }

  private addStep(node: Node): void {
    const endLine = this.endLines.get(node.parent);
    if (endLine !== undefined) {
      const fault = node.name === 'Require' ? 'is tested first, though it stands' : 'never runs';
      const message = `This <${node.name}> ${fault} after the End on line ${endLine}. Move it above.`;
      this.report.warn('after-end', node.line, message);
    } else if (node.name === 'End' && node.parent) {
      this.endLines.set(node.parent, node.line);
    }
    this.scriptCompiler.append(node, this.scripts.get(node.parent));
  }

  /** Evaluates each `becomes` trigger at the start, and indexes all triggers by watched element. */
  private linkTriggers(): CompiledWorld['watchers'] {
    const watchers: CompiledWorld['watchers'] = this.elements.map(() => null);
    const holds = (condition: Condition): boolean =>
      test(condition, (element) => at(this.elements, element).value) === true;
    this.triggers.forEach((trigger, index) => {
      const watched = [trigger.condition, ...(trigger.becomes ? trigger.requires : [])];
      trigger.holdsAtStart = trigger.becomes && watched.every(holds);
      for (const element of new Set(watched.flatMap(({ target, from }) => [target, from]))) {
        if (element !== null) (watchers[element] ??= []).push(index);
      }
    });
    return watchers;
  }
}
