import type { Schemas } from '../../api/types';

export type Moves = Schemas['DronesRulesetMove'][];

const LONGEST_NAME = 40;
const MOST_MOVES = 128;

function without(names: string[], name: string): string[] {
  return names.filter((other) => other !== name);
}

export function removeMove(moves: Moves, name: string): Moves {
  return moves
    .filter((move) => move.name !== name)
    .map((move) => ({ ...move, kills: without(move.kills, name) }));
}

/** Two moves cannot kill each other, so a new kill replaces its opposite. */
export function toggleKill(moves: Moves, killer: string, victim: string): Moves {
  return moves.map(({ name, kills }) => {
    if (name === victim) return { name, kills: without(kills, killer) };
    if (name !== killer) return { name, kills };
    return { name, kills: kills.includes(victim) ? without(kills, victim) : [...kills, victim] };
  });
}

export function renameMove(moves: Moves, from: string, to: string): Moves {
  const renamed = (name: string): string => (name === from ? to : name);
  return moves.map(({ name, kills }) => ({ name: renamed(name), kills: kills.map(renamed) }));
}

/** Why a move that joins `others` cannot have this name. The server has the last word. */
export function faultOfName(name: string, others: Moves): string | undefined {
  if (name === '') return undefined;
  if (others.length >= MOST_MOVES) return `Rules can have at most ${MOST_MOVES} moves.`;
  if (/[,;]/.test(name)) return 'A move’s name cannot hold a comma or a semicolon.';
  if (/[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069]|^[\s\p{DI}]+$/u.test(name)) {
    return 'A move’s name needs characters that can be seen.';
  }
  if (Array.from(name).length > LONGEST_NAME) {
    return `A move’s name can have at most ${LONGEST_NAME} characters.`;
  }
  const taken = others.some((other) => other.name.toUpperCase() === name.toUpperCase());
  return taken ? 'There is already a move of that name.' : undefined;
}
