import { Injectable } from '@nestjs/common';
import type { Pace, Steps } from '../common/steps.js';
import type { Budget } from './budget.js';
import { Meter } from './meter.js';

const SLICE_MS = 1;
/** An ordinary move takes fewer, and so never pauses, even if the machine stalls it. */
const UNPAUSED_STEPS = 24;
/** The rest between two slices, while other requests are coming in. */
const REST_MS = 4;

/**
 * Runs long work on the shared thread in short slices, so that other requests never wait long.
 * Clients take turns slice by slice, and each client's tasks run one after another.
 */
@Injectable()
export class TimeSlicer implements Pace {
  private readonly lines = new Map<Budget | undefined, (() => void)[]>();
  private isScheduled = false;
  private hasCompany = false;

  constructor(private readonly meter: Meter) {}

  run<Result>(steps: Steps<Result>): Result | Promise<Result> {
    return this.begin().run(steps);
  }

  /** For one task that has several pieces of work, whose times add up. */
  begin(): Pace {
    return new Task(this);
  }

  /** Long work runs with no rests between its slices until another request arrives. */
  noteRequest(): void {
    if (this.isScheduled) this.hasCompany = true;
  }

  /** Resolves when the caller may run its next slice. */
  async nextSlice(isUnderWay: boolean): Promise<void> {
    const { payer } = this.meter;
    const line = this.lines.get(payer) ?? [];
    this.lines.set(payer, line);
    const turn = new Promise<void>((resume) => line[isUnderWay ? 'unshift' : 'push'](resume));
    this.schedule();
    if (!payer) return turn;
    // Slices are paced here, so the client's own pacer does not count them again.
    payer.pacer.spend(-SLICE_MS, performance.now());
    payer.longTasks += 1;
    await turn;
    payer.longTasks -= 1;
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    if (this.hasCompany) setTimeout(() => this.grant(), REST_MS);
    else setImmediate(() => this.grant());
  }

  private grant(): void {
    this.isScheduled = false;
    const [first] = this.lines;
    if (!first) {
      this.hasCompany = false;
      return;
    }
    const [payer, line] = first;
    this.lines.delete(payer);
    line.shift()?.();
    if (line.length > 0) this.lines.set(payer, line);
    this.schedule();
  }
}

class Task implements Pace {
  private sliceEndsAt = performance.now() + SLICE_MS;
  private isUnderWay = false;
  private stepCount = 0;

  constructor(private readonly slicer: TimeSlicer) {}

  run<Result>(steps: Steps<Result>): Result | Promise<Result> {
    const step = this.slice(steps);
    return step.done ? step.value : this.finishLater(steps);
  }

  private slice<Result>(steps: Steps<Result>): IteratorResult<void, Result> {
    for (;;) {
      const step = steps.next();
      if (step.done) return step;
      this.stepCount += 1;
      if (this.stepCount > UNPAUSED_STEPS && performance.now() > this.sliceEndsAt) return step;
    }
  }

  private async finishLater<Result>(steps: Steps<Result>): Promise<Result> {
    for (;;) {
      await this.slicer.nextSlice(this.isUnderWay);
      this.isUnderWay = true;
      this.sliceEndsAt = performance.now() + SLICE_MS;
      const step = this.slice(steps);
      if (step.done) return step.value;
    }
  }
}
