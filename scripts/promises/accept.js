// Makes today's contract and names the baseline that later versions must keep. Run it at a release.
import { copyFileSync, writeFileSync } from 'node:fs';
import { Settings } from '../../dist/src/config/settings.js';
import { promisedNames } from './names.js';

const names = JSON.stringify(promisedNames(Settings), null, 2);
writeFileSync('test/fixtures/promises/names.json', `${names}\n`);
copyFileSync('openapi.json', 'test/fixtures/promises/openapi.json');
