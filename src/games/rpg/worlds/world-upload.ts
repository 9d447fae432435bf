import type { Checked } from '../../../common/rejection.js';
import { decodeXml } from '../../../xml/decode.js';
import { type CompiledWorld, compileWorld } from '../rules/compile.js';

export function readWorldUpload(
  bytes: Uint8Array,
): Checked<{ source: string; world: CompiledWorld }> {
  const { value: world, ...issues } = compileWorld(bytes);
  const source = world && decodeXml(bytes).value;
  return { ...issues, value: world && source ? { source, world } : null };
}

/** Leaves the world behind, which would be costly to pass between threads. */
export function checkWorldUpload(bytes: Uint8Array): Omit<Checked<never>, 'value'> {
  const { errors, warnings } = compileWorld(bytes);
  return { errors, warnings };
}
