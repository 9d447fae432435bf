import type { LoggerService } from '@nestjs/common';
import { destination, type DestinationStream, type Logger, pino, stdTimeFunctions } from 'pino';

type Fields = Record<string, unknown>;

/**
 * Lines go out together, within 100 ms and at exit, since a write for each would cost as much as
 * judging the move. Beyond `maxLength` they are dropped while nothing reads standard output.
 */
const BUFFERED = { sync: false, minLength: 8192, periodicFlush: 100, maxLength: 16 * 2 ** 20 };

/** JSON lines, on standard output by default. */
export class Log {
  private readonly pino: Logger;

  constructor(level: string, output: DestinationStream = destination(BUFFERED)) {
    this.pino = pino(
      {
        level,
        base: null,
        timestamp: stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
        serializers: { error: describeError },
      },
      output,
    );
  }

  debug(message: string, fields: Fields = {}): void {
    this.pino.debug(fields, message);
  }

  info(message: string, fields: Fields = {}): void {
    this.pino.info(fields, message);
  }

  warn(message: string, fields: Fields = {}): void {
    this.pino.warn(fields, message);
  }

  error(message: string, fields: Fields = {}): void {
    this.pino.error(fields, message);
  }

  /** Takes Nest's own messages. Its start-up chatter counts as debugging. */
  forNest(): LoggerService {
    return {
      log: (message: unknown) => this.debug(String(message)),
      warn: (message: unknown) => this.warn(String(message)),
      error: (message: unknown) => this.debug(String(message)),
    };
  }
}

/** Database errors carry their query's parameters and rows, seeds and picks among them. */
function describeError(error: unknown): Fields {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, code, stack } = error as NodeJS.ErrnoException;
  return { name, message, code, stack };
}
