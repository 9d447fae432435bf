import { type DynamicModule, Module } from '@nestjs/common';
import { Log } from '../logging/log.js';
import { Settings } from './settings.js';

/** Shares the settings and the log, which both exist before the application does. */
@Module({})
export class ConfigModule {
  static with(settings: Settings, log: Log): DynamicModule {
    return {
      module: ConfigModule,
      global: true,
      providers: [
        { provide: Settings, useValue: settings },
        { provide: Log, useValue: log },
      ],
      exports: [Settings, Log],
    };
  }
}
