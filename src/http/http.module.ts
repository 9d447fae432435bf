import { Module } from '@nestjs/common';
import { APP_FILTER, APP_PIPE, DiscoveryModule } from '@nestjs/core';
import { AuthModule } from '../auth/auth.module.js';
import { Admission } from './admission.js';
import { ProblemFilter } from './errors/problem.filter.js';
import { InputPipe } from './input/input.pipe.js';

@Module({
  imports: [AuthModule, DiscoveryModule],
  providers: [
    Admission,
    { provide: APP_PIPE, useClass: InputPipe },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
})
export class HttpModule {}
