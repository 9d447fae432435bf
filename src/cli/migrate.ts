import { DatabaseHost } from '../database/database-host.js';
import { Log } from '../logging/log.js';
import { loadSettings } from './environment.js';

export async function migrateDatabase(): Promise<void> {
  const settings = loadSettings();
  const log = new Log(settings.logLevel);
  const host = await DatabaseHost.open(settings, log);
  try {
    await host.migrate();
    log.info('The database is up to date');
  } finally {
    await host.close();
  }
}
