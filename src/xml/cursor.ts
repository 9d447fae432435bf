/** A place in a text. It only moves forward, so that counting lines stays linear. */
export class Cursor {
  offset = 0;
  line = 1;
  private lineStart = 0;
  private lineEnd: number;

  constructor(readonly text: string) {
    this.lineEnd = this.find('\n');
  }

  get done(): boolean {
    return this.offset >= this.text.length;
  }

  get column(): number {
    return this.offset - this.lineStart;
  }

  sees(literal: string): boolean {
    return this.text.startsWith(literal, this.offset);
  }

  /** What a sticky pattern matches at a place, or the empty string. */
  peek(pattern: RegExp, at = this.offset): string {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? this.text.slice(at, pattern.lastIndex) : '';
  }

  take(pattern: RegExp): string {
    const taken = this.peek(pattern);
    this.moveTo(this.offset + taken.length);
    return taken;
  }

  /**
   * The offset of the next match, or the text's length if there is none. A pattern must be global.
   */
  find(sought: string | RegExp, from = this.offset): number {
    if (typeof sought === 'string') {
      const at = this.text.indexOf(sought, from);
      return at < 0 ? this.text.length : at;
    }
    sought.lastIndex = from;
    return sought.exec(this.text)?.index ?? this.text.length;
  }

  /** Advances to `offset`, and returns the text that was skipped. */
  takeUntil(offset: number): string {
    const taken = this.text.slice(this.offset, offset);
    this.moveTo(offset);
    return taken;
  }

  moveTo(offset: number): void {
    this.offset = Math.min(offset, this.text.length);
    while (this.lineEnd < this.offset) {
      this.line += 1;
      this.lineStart = this.lineEnd + 1;
      this.lineEnd = this.find('\n', this.lineStart);
    }
  }
}
