import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import { Rejection } from '../common/rejection.js';
import { packageFile } from '../config/package-files.js';
import type { Task } from './worker.js';

/** At least two, so that one long solve does not hold up every upload. */
const THREADS = Math.min(4, Math.max(2, availableParallelism() - 1));
const MAX_WAITING_JOBS = 32;
const JOB_TIMEOUT_MS = 25_000;
const IDLE_THREAD_MS = 30_000;
const THREAD_HEAP_MB = 512;
/** Reading this much takes less time than handing it to a thread. */
const SMALL_FILE_BYTES = 8 * 1024;

/** Runs pure, CPU-heavy functions off the event loop. */
@Injectable()
export class WorkerPool implements OnApplicationShutdown {
  private readonly threads = new Piscina<Task>({
    filename: builtModuleUrl('workers/worker'),
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: IDLE_THREAD_MS,
    resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
  });
  private jobCount = 0;

  /** `modulePath` is under src/, without its ending. Arguments and result are cloned. */
  async run<Args extends unknown[], Result>(
    modulePath: string,
    job: (...args: Args) => Result | Promise<Result>,
    ...args: Args
  ): Promise<Result> {
    if (this.jobCount >= THREADS + MAX_WAITING_JOBS) throw busy();
    this.jobCount += 1;
    const signal = AbortSignal.timeout(JOB_TIMEOUT_MS);
    try {
      const task = { moduleUrl: builtModuleUrl(modulePath), exportName: job.name, args };
      return (await this.threads.run(task, { signal })) as Result;
    } catch (error) {
      throw signal.aborted ? busy() : error;
    } finally {
      this.jobCount -= 1;
    }
  }

  /** Like `run`, but a small file is read on the spot, and so never waits behind a solve. */
  async read<Args extends [file: { length: number }, ...unknown[]], Result>(
    modulePath: string,
    reader: (...args: Args) => Result,
    ...args: Args
  ): Promise<Result> {
    if (args[0].length <= SMALL_FILE_BYTES) return reader(...args);
    return this.run(modulePath, reader, ...args);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.threads.destroy();
  }
}

function builtModuleUrl(modulePath: string): string {
  return pathToFileURL(packageFile('dist/src', `${modulePath}.js`)).href;
}

function busy(): Rejection {
  return new Rejection('unavailable', 'Too many solves and checks are under way. Retry shortly.');
}
