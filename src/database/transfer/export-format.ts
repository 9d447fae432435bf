// An export is JSON lines: a header; for each table a heading and then its rows; and a checksum
// of all the lines before it. A row is an array of Postgres's own text for each value, or null.
import { createHash } from 'node:crypto';
import { StartError } from '../../config/start-error.js';
import { VERSION } from '../../config/version.js';

const FORMAT = 'parlour-export';
const FORMAT_VERSION = 1;
const HEADER_START = `{"format":"${FORMAT}"`;

export interface Heading {
  table: string;
  columns: string[];
}

/** Rows stay JSON text from one database to the other. */
export interface Batch extends Heading {
  rows: string[];
}

export interface TableContent extends Heading {
  batches: AsyncIterable<string[]>;
}

/** The text of an export, piece by piece. `migrations` are those that shaped the tables. */
export async function* formatExport(
  migrations: string[],
  tables: TableContent[],
): AsyncGenerator<string> {
  const hash = createHash('sha256');
  const hashed = (line: string): string => {
    hash.update(`${line}\n`);
    return `${line}\n`;
  };
  const header = { format: FORMAT, version: FORMAT_VERSION, release: VERSION, migrations };
  yield hashed(JSON.stringify(header));
  for (const { table, columns, batches } of tables) {
    yield hashed(JSON.stringify({ table, columns }));
    for await (const rows of batches) yield rows.map(hashed).join('');
  }
  yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
}

const BATCH_LENGTH = 2 ** 20;

export class ExportReader {
  private readonly hash = createHash('sha256');

  private constructor(
    readonly migrations: string[],
    private readonly lines: AsyncGenerator<string>,
  ) {}

  static async open(input: AsyncIterable<string>): Promise<ExportReader> {
    const lines = linesOf(input);
    const first = await lines.next();
    if (first.done || !first.value.startsWith(HEADER_START)) {
      throw new StartError('This is not a file from "parlour export".');
    }
    const { version, migrations } = parseObject(first.value);
    if (version !== FORMAT_VERSION) throw fromNewerRelease(`format ${JSON.stringify(version)}`);
    if (!isNames(migrations)) throw damaged('its header lists no migrations');
    const reader = new ExportReader(migrations, lines);
    reader.hash.update(`${first.value}\n`);
    return reader;
  }

  /** Nothing read is to be trusted until this has ended: the checksum comes last. */
  async *batches(): AsyncGenerator<Batch> {
    let heading: Heading | undefined;
    let rows: string[] = [];
    let length = 0;
    for await (const line of this.lines) {
      const isRow = line.startsWith('[');
      if (rows.length > 0 && (!isRow || length > BATCH_LENGTH)) {
        if (!heading) throw damaged('it has rows of no table');
        yield { ...heading, rows };
        [rows, length] = [[], 0];
      }
      if (isRow) {
        rows.push(line);
        length += line.length;
      } else {
        const { table, columns, sha256 } = parseObject(line);
        if (sha256 !== undefined) {
          await this.finish(sha256);
          return;
        }
        if (typeof table !== 'string' || !isNames(columns)) throw damaged('a heading is not whole');
        heading = { table, columns };
      }
      this.hash.update(`${line}\n`);
    }
    throw damaged('it ends too early');
  }

  private async finish(sha256: unknown): Promise<void> {
    if (sha256 !== this.hash.digest('hex')) throw damaged('its checksum does not match');
    if (!(await this.lines.next()).done) throw damaged('more follows its last line');
  }
}

export function fromNewerRelease(sign: string): StartError {
  return new StartError(`The export is from a newer release (${sign}). Import it with that one.`);
}

export function damaged(how: string): StartError {
  return new StartError(`The export is damaged: ${how}. Nothing was imported.`);
}

/** Lines that have their end. `node:readline` would also end one at U+2028, which data may hold. */
async function* linesOf(input: AsyncIterable<string>): AsyncGenerator<string> {
  let partial = '';
  for await (const chunk of input) {
    const [rest = '', ...others] = chunk.split('\n');
    const lines = [partial + rest, ...others];
    partial = lines.pop() ?? '';
    // Trimming forgives a byte order mark and CRLF, as a Windows shell may add.
    yield* lines.map((line) => line.trim()).filter((line) => line !== '');
  }
}

function parseObject(line: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(line) as object) };
  } catch {
    throw damaged('a line is not JSON');
  }
}

function isNames(value: unknown): value is string[] {
  return Array.isArray(value) && value.length > 0 && value.every((one) => typeof one === 'string');
}
