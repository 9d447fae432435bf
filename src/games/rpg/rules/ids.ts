import { nameFault, nameKey, normaliseName, quote } from '../../../common/names.js';
import { createSuggester } from '../../../common/suggest.js';
import { boundedName } from '../../../xml/attributes.js';
import { advice, type Diagnostics } from '../../../xml/diagnostics.js';
import type { XmlAttribute } from '../../../xml/read.js';

const MAX_ID_LENGTH = 100;

/** The ids of a world's elements, or of its actions. */
export class Ids {
  private readonly byKey = new Map<string, { id: string; index: number; line: number }>();
  /** Spares most references the cost of `nameKey`. */
  private readonly bySpelling = new Map<string, number>();
  private suggest?: (typed: string) => string | null;

  constructor(
    private readonly kind: 'element' | 'action',
    private readonly report: Diagnostics,
  ) {}

  /** Gives the id as it is shown. */
  define(attribute: XmlAttribute | undefined, index: number): string {
    if (!attribute) return '';
    const { line } = attribute;
    const id = normaliseName(boundedName(attribute.value));
    const key = nameKey(id);
    const fault = /[/{}]/.test(id) ? 'must not hold /, { or }' : nameFault(id, MAX_ID_LENGTH);
    const earlier = this.byKey.get(key);
    if (fault) {
      this.report.error('invalid-id', line, `The id ${quote(id)} ${fault}.`);
    } else if (earlier) {
      const message = `The ${this.kind} ${quote(earlier.id)} is already defined on line ${earlier.line}. Give this one another id.`;
      this.report.error('duplicate-id', line, message);
    }
    if (!earlier) {
      this.byKey.set(key, { id, index, line });
      this.bySpelling.set(id, index);
    }
    return id;
  }

  has(reference: string): boolean {
    return this.byKey.has(nameKey(boundedName(reference)));
  }

  /** To be asked only once every id is defined. */
  resolve(reference: string, line: number): number | null {
    const typed = boundedName(reference);
    const index = this.bySpelling.get(typed) ?? this.byKey.get(nameKey(typed))?.index;
    if (index !== undefined) {
      this.bySpelling.set(typed, index);
      return index;
    }
    this.report.error('unknown-target', line, () => {
      this.suggest ??= createSuggester(Array.from(this.byKey.values(), ({ id }) => id));
      const id = normaliseName(typed);
      const fix = advice(this.suggest(id), 'Define it, or correct the name.');
      return `No ${this.kind} has the id ${quote(id)}. ${fix}`;
    });
    return null;
  }
}
