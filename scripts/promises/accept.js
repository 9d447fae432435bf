// Makes today's contract and names the baseline that later versions must keep. Run it at a release.
import { copyFileSync, writeFileSync } from 'node:fs';
import { ISSUE_CODES } from '../../dist/src/common/issue-codes.js';
import { Settings } from '../../dist/src/config/settings.js';
import { promisedNames } from './names.js';

const names = JSON.stringify(promisedNames(Settings, ISSUE_CODES), null, 2);
writeFileSync('test/fixtures/promises/names.json', `${names}\n`);
copyFileSync('openapi.json', 'test/fixtures/promises/openapi.json');
