import { Settings } from '../../src/config/settings.js';

const asked = new Set();
new Settings(new Proxy({}, { get: (_env, name) => void asked.add(name) }));
asked.delete('NODE_ENV');

/** Every variable that `Settings` reads, so that a new one cannot be left out of a list. */
export const SETTING_NAMES = [...asked];
