import type { DronesMove } from './ruleset.js';

export const BUILT_IN_RULESETS: { id: string; name: string; moves: DronesMove[] }[] = [
  {
    id: 'classic',
    name: 'Classic',
    moves: [
      { name: 'Rock', kills: ['Scissors'] },
      { name: 'Paper', kills: ['Rock'] },
      { name: 'Scissors', kills: ['Paper'] },
    ],
  },
  {
    id: 'extended',
    name: 'Extended',
    moves: [
      { name: 'Rock', kills: ['Scissors'] },
      { name: 'Paper', kills: ['Rock'] },
      { name: 'Scissors', kills: ['String'] },
      { name: 'String', kills: ['Dog'] },
      { name: 'Dog', kills: ['Paper'] },
    ],
  },
  {
    id: 'lizard-spock',
    name: 'Lizard Spock',
    moves: [
      { name: 'Rock', kills: ['Scissors', 'Lizard'] },
      { name: 'Paper', kills: ['Rock', 'Spock'] },
      { name: 'Scissors', kills: ['Paper', 'Lizard'] },
      { name: 'Lizard', kills: ['Paper', 'Spock'] },
      { name: 'Spock', kills: ['Rock', 'Scissors'] },
    ],
  },
];
