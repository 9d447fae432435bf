import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { Settings } from '../config/settings.js';

/** The settings of the environment, and of `.env` where the environment is silent. */
export function loadSettings(): Settings {
  const file = existsSync('.env') ? readFileSync('.env', 'utf8').replace(/^\uFEFF/, '') : '';
  return new Settings({ ...parseEnv(file), ...process.env });
}
