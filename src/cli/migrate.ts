import { Log } from '../logging/log.js';
import { loadSettings } from './environment.js';
import { withDatabase } from './maintenance.js';

export async function migrateDatabase(): Promise<void> {
  const settings = loadSettings();
  const log = new Log(settings.logLevel);
  await withDatabase(settings, log, (host) => host.migrate());
  log.info('The database is up to date');
}
