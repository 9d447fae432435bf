// Writes openapi.json from the built server. Nest's preview mode needs no database.
import { writeFileSync } from 'node:fs';
import { NestFactory } from '@nestjs/core';
import { AppModule } from '../dist/src/app.module.js';
import { ConfigModule } from '../dist/src/config/config.module.js';
import { Settings } from '../dist/src/config/settings.js';
import { buildContract } from '../dist/src/http/contract/openapi.js';
import { createAdapter } from '../dist/src/http/http-app.js';
import { Log } from '../dist/src/logging/log.js';

const settings = new Settings({});
const app = await NestFactory.create(
  { module: AppModule, imports: [ConfigModule.with(settings, new Log('silent'))] },
  createAdapter(settings),
  { preview: true, logger: ['error'] },
);
const contract = JSON.stringify(buildContract(app), null, 2);
writeFileSync(new URL('../openapi.json', import.meta.url), `${contract}\n`);
