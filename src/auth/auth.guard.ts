import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { Rejection } from '../common/rejection.js';
import { clientOf } from '../limits/client-address.js';
import { type Access, Allow } from './access.js';
import { Authenticator } from './authenticator.js';
import { bearerToken } from './tokens.js';

/** The one guard of every route. It works out the principal, and applies the route's `@Allow`. */
@Injectable()
export class AuthGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly authenticator: Authenticator,
  ) {}

  canActivate(context: ExecutionContext): boolean {
    const access = this.accessOf(context);
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const token = bearerToken(request.headers.authorization);
    request.principal = this.authenticator.identify(token, clientOf(request.ip));
    if (access === 'admin' && !request.principal.isAdmin) {
      throw new Rejection('unauthorized', 'Send the admin key as "Authorization: Bearer <key>".');
    }
    return true;
  }

  private accessOf(context: ExecutionContext): Access {
    const [handler, controller] = [context.getHandler(), context.getClass()];
    const access = this.reflector.getAllAndOverride<Access | undefined>(Allow.KEY, [
      handler,
      controller,
    ]);
    if (access) return access;
    throw new Error(`${controller.name}.${handler.name} does not declare who may call it.`);
  }
}
