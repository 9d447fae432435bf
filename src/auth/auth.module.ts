import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AdminKey } from './admin-key.js';
import { AuthGuard } from './auth.guard.js';
import { Authenticator } from './authenticator.js';

@Module({
  providers: [AdminKey, Authenticator, { provide: APP_GUARD, useClass: AuthGuard }],
  exports: [Authenticator],
})
export class AuthModule {}
