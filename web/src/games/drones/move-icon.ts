const ICONS = new Map(
  Object.entries({
    rock: '🪨',
    stone: '🪨',
    paper: '📄',
    scissors: '✂️',
    string: '🧶',
    dog: '🐕',
    lizard: '🦎',
    spock: '🖖',
    fire: '🔥',
    water: '💧',
    grass: '🌿',
    ice: '🧊',
  }),
);

/** A picture for a move that has one, and else its initial. */
export function moveIcon(name: string): string {
  const [initial = ''] = name;
  return ICONS.get(name.toLowerCase()) ?? initial.toUpperCase();
}
