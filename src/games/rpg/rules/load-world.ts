import { DamagedState, restoreState } from './codec.js';
import { compileWorld } from './compile.js';
import { fingerprint } from './fingerprint.js';
import { createGame, type Game, type GameOptions, SAVE_FORMAT, type SavedGame } from './game.js';
import type { Issue } from './issue.js';
import { Lookup } from './lookup.js';
import { outlineWorld, type WorldOutline } from './outline.js';
import { RpgError } from './rpg-error.js';
import { type RpgState, START } from './state.js';

/** A loaded world. It never changes, and any number of games can share it. */
export interface World extends Readonly<WorldOutline> {
  readonly warnings: Issue[];
  start(options?: GameOptions): Game;
  /** Takes what `Game.save` gave, or its JSON text. Throws an `RpgError` for any other. */
  restore(saved: SavedGame | string, options?: GameOptions): Game;
}

/** Every problem of a world's XML. It can be loaded if there are no errors. */
export function checkWorld(source: string | Uint8Array): { errors: Issue[]; warnings: Issue[] } {
  const { errors, warnings } = compileWorld(requireSource(source));
  return { errors, warnings };
}

/** Takes XML, or a file's bytes in any usual encoding. Throws an `RpgError` that lists its errors. */
export function loadWorld(source: string | Uint8Array): World {
  const { value: world, errors, warnings } = compileWorld(requireSource(source));
  if (!world) {
    const lines = errors.map(({ line, message }) => (line ? `line ${line}: ${message}` : message));
    throw new RpgError('invalid-world', ['The world has errors.', ...lines].join('\n  '), errors);
  }
  const lookup = new Lookup(world);
  let hash: string | undefined;
  const worldHash = (): string => (hash ??= fingerprint(world));
  return {
    ...outlineWorld(world),
    warnings,
    start: (options = {}) => createGame(lookup, worldHash, { state: START, rolls: 0 }, options),
    restore: (saved, options = {}) =>
      createGame(lookup, worldHash, readSave(saved, lookup, worldHash()), options),
  };
}

function requireSource(source: string | Uint8Array): string | Uint8Array {
  if (typeof source === 'string' || ArrayBuffer.isView(source)) return source;
  throw new TypeError('A world is XML in a string, or its bytes in a Uint8Array or Buffer.');
}

function readSave(
  saved: unknown,
  lookup: Lookup,
  hash: string,
): { state: RpgState; rolls: number } {
  try {
    const parsed: unknown = typeof saved === 'string' ? JSON.parse(saved) : saved;
    const { format, world, rolls, state } = (parsed ?? {}) as Record<string, unknown>;
    if (format !== SAVE_FORMAT) {
      throw new RpgError('invalid-save', `This is not a save in the format ${SAVE_FORMAT}.`);
    }
    if (world !== hash) {
      const message = 'This save comes from another world, or from before its rules were edited.';
      throw new RpgError('invalid-save', message);
    }
    if (typeof rolls !== 'number' || !Number.isSafeInteger(rolls) || rolls < 0) {
      throw new DamagedState('rolls is not a count');
    }
    return { state: restoreState(lookup, state), rolls };
  } catch (error) {
    if (!(error instanceof DamagedState || error instanceof SyntaxError)) throw error;
    const fault = error instanceof DamagedState ? error.message : 'it is not JSON';
    throw new RpgError('invalid-save', `This save is damaged: ${fault}.`);
  }
}
