import { open } from 'node:fs/promises';
import { ExportReader } from '../database/transfer/export-format.js';
import { importData } from '../database/transfer/import-data.js';
import { Log } from '../logging/log.js';
import { loadSettings } from './environment.js';
import { explained, withDatabase } from './maintenance.js';

export async function importFrom(file: string): Promise<void> {
  const settings = loadSettings();
  const log = new Log(settings.logLevel, process.stderr);
  try {
    const input = file === '-' ? process.stdin : (await open(file)).createReadStream();
    // Before the database, so that a wrong file does not make a DATA_DIR.
    const reader = await ExportReader.open(input.setEncoding('utf8'));
    const rows = await withDatabase(settings, log, (host) =>
      host.maintain((target) => importData(target, reader)),
    );
    process.stderr.write(`Imported ${rows} rows.\n`);
  } catch (error) {
    throw explained('The import failed', error);
  }
}
