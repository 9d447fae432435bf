import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { DatabaseHost } from '../database/database-host.js';
import { hashToken, newToken } from './tokens.js';

@Injectable()
export class AdminKey {
  /** The key kept beside the embedded database when `ADMIN_KEY` is unset. It is shown at start. */
  readonly local: string | null;
  /** Null when nobody is admin. */
  readonly hash: string | null;

  constructor(settings: Settings, database: DatabaseHost) {
    this.local = !settings.adminKey && database.embedded ? keptKey(settings.dataDir) : null;
    const key = settings.adminKey ?? this.local;
    this.hash = key ? hashToken(key) : null;
  }
}

function keptKey(dataDir: string): string {
  const file = join(dataDir, 'admin-key');
  if (!existsSync(file)) {
    writeFileSync(`${file}.new`, `${newToken()}\n`, { mode: 0o600 });
    renameSync(`${file}.new`, file);
  }
  return readFileSync(file, 'utf8').trim();
}
