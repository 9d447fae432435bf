import { createRequire } from 'node:module';
import { TestEnvironment } from 'jest-environment-node';

/** Lends tests Node's own `require`, whose modules outlive a test file. */
export default class Environment extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.requireOutsideSandbox = createRequire(import.meta.url);
  }
}
