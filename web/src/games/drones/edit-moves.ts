import type { Schemas } from '../../api/types';

export type Moves = Schemas['DronesRulesetMove'][];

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
