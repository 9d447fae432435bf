import { Module } from '@nestjs/common';
import { AdminKey } from './admin-key.js';
import { Admission } from './admission.js';

@Module({ providers: [AdminKey, Admission] })
export class HttpModule {}
