/** Tells the database's time for a moment on this server, whose own clock may be wrong. */
export class DatabaseClock {
  private offsetMs = Infinity;

  get isSet(): boolean {
    return this.offsetMs !== Infinity;
  }

  /** The database read `time` between two moments here. Each such reading narrows the offset. */
  observe(time: Date, askedAt: number, answeredAt: number): void {
    const [least, most] = [time.getTime() - answeredAt, time.getTime() - askedAt];
    this.offsetMs = Math.min(Math.max(this.offsetMs, least), most);
  }

  /** `moment` is from `performance.now()`, and the result is in milliseconds since 1970. */
  timeAt(moment: number): number {
    return moment + this.offsetMs;
  }

  momentAt(time: Date): number {
    return time.getTime() - this.offsetMs;
  }
}
