import { at } from '../../../common/at.js';
import { quote } from '../../../common/names.js';
import type { Diagnostics } from '../../../xml/diagnostics.js';
import type { XmlAttribute } from '../../../xml/read.js';
import type { Node } from './grammar.js';
import type { Ids } from './ids.js';
import { type Literals, parseRoll } from './literals.js';
import { isOrdering, isText } from './values.js';
import {
  COMPARISONS,
  type Condition,
  type Element,
  ENDINGS,
  type Operand,
  OPERATIONS,
  type Say,
  type Script,
  type Setter,
  type Step,
} from './world.js';

const TEMPLATE_TOKEN = /\{\{|\}\}|\{[^{}]*\}|[{}]|[^{}]+/g;

/** Compiles what stands inside actions and triggers. A tag with an error gives null. */
export class ScriptCompiler {
  constructor(
    private readonly elements: readonly Element[],
    private readonly elementIds: Ids,
    private readonly literals: Literals,
    private readonly report: Diagnostics,
  ) {}

  /** A tag that belongs to no script is still checked. */
  append(node: Node, script: Script | undefined): void {
    if (node.name === 'Require') {
      const condition = this.condition(node);
      if (condition) script?.requires.push(condition);
    } else {
      const step = this.step(node);
      if (step) script?.steps.push(step);
    }
  }

  condition(node: Node): Condition | null {
    const target = this.element(node.attributes.Target);
    const comparison = this.literals.operator(node.attributes.Comparison, COMPARISONS);
    const operand = this.operand(node);
    if (comparison && isOrdering(comparison)) this.needNumbers(node, comparison, target, operand);
    if (target === null || !comparison) return null;
    return { line: node.line, target, comparison, ...operand };
  }

  private step(node: Node): Step | null {
    if (node.name === 'Setter') return this.setter(node);
    if (node.name === 'Say') return this.say(node);
    const outcome = this.literals.word(node.attributes.Outcome, ENDINGS);
    return outcome && { kind: 'end', line: node.line, outcome };
  }

  private setter(node: Node): Setter | null {
    const { line, attributes } = node;
    const target = this.element(attributes.Target);
    const operation = this.literals.operator(attributes.Operation, OPERATIONS);
    const operand = this.operand(node);
    const roll = this.literals.roll(attributes.Roll);
    if (operation && operation !== '=') this.needNumbers(node, operation, target, operand);
    if (operation === '/' && operand.literal === 0) {
      this.report.error('division-by-zero', line, 'This divides by 0. Use another number.');
    }
    if (target === null || !operation) return null;
    return { kind: 'set', line, target, operation, roll, ...operand };
  }

  private say({ line, attributes }: Node): Say {
    const parts: Say['parts'] = [];
    let words = '';
    for (const token of this.literals.prose(attributes.Text)?.match(TEMPLATE_TOKEN) ?? []) {
      if (token === '{' || token === '}') {
        const message = `This text has a ${token} on its own. Write {Id} for a value, or ${token}${token} for the brace itself.`;
        this.report.error('invalid-template', line, message);
        break;
      }
      if (token === '{{' || token === '}}') {
        words += token.charAt(0);
      } else if (token.startsWith('{')) {
        if (words) parts.push(words);
        words = '';
        parts.push(this.elementIds.resolve(token.slice(1, -1), line) ?? '');
      } else {
        words += token;
      }
    }
    if (words) parts.push(words);
    return { kind: 'say', line, parts };
  }

  private operand({ attributes }: Node): Operand {
    return {
      from: this.element(attributes.ValueFrom),
      literal: this.literals.value(attributes.Value),
    };
  }

  private element(attribute: XmlAttribute | undefined): number | null {
    return attribute ? this.elementIds.resolve(attribute.value, attribute.line) : null;
  }

  private needNumbers(node: Node, sign: string, target: number | null, operand: Operand): void {
    const isSetter = node.name === 'Setter';
    const code = isSetter ? 'text-arithmetic' : 'text-ordering';
    if (isText(operand.literal)) {
      const { text } = operand.literal;
      const fix =
        isSetter && parseRoll(text)
          ? 'For dice, write Roll in place of Value.'
          : "Write a number such as 1.5, or use ValueFrom for an element's value.";
      this.report.error(
        code,
        node.line,
        `${sign} needs a number, but ${quote(text)} is text. ${fix}`,
      );
    }
    for (const index of new Set([target, operand.from])) {
      const element = index === null ? null : at(this.elements, index);
      if (!element || !isText(element.value)) continue;
      const message = `${sign} needs a number, but ${quote(element.id)} starts as the text ${quote(element.value.text)}. Give it a number first.`;
      this.report.warn('starts-as-text', node.line, message);
    }
  }
}
