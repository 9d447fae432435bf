import { Injectable } from '@nestjs/common';
import { AdminKey } from './admin-key.js';
import type { Principal } from './principal.js';
import { hashToken } from './tokens.js';

/** Works out a principal from a token, for any transport. */
@Injectable()
export class Authenticator {
  constructor(private readonly adminKey: AdminKey) {}

  identify(token: string | undefined, client: string | null): Principal {
    const tokenHash = token ? hashToken(token) : null;
    return { tokenHash, isAdmin: tokenHash !== null && tokenHash === this.adminKey.hash, client };
  }
}
