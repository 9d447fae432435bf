import type { ReactNode } from 'react';
import { DieShape } from '../../ui/Dice';

export function PigArt(): ReactNode {
  return (
    <svg className="art" viewBox="0 0 240 180" aria-hidden>
      <g fill="#e58b86">
        <path d="M62 66Q44 40 56 22q28 0 42 22zM150 66q18-26 6-44-28 0-42 22z" />
      </g>
      <ellipse cx="106" cy="92" rx="58" ry="54" fill="#f6b7ad" />
      <ellipse cx="106" cy="106" rx="25" ry="18" fill="#e58b86" />
      <g fill="#2b2118">
        <circle cx="83" cy="76" r="5.5" />
        <circle cx="129" cy="76" r="5.5" />
        <ellipse cx="97" cy="106" rx="4" ry="6.5" />
        <ellipse cx="115" cy="106" rx="4" ry="6.5" />
      </g>
      <g transform="translate(162 92) rotate(16) scale(.52)">
        <DieShape face={6} />
      </g>
      <g transform="translate(26 122) rotate(-14) scale(.38)">
        <DieShape face={1} />
      </g>
    </svg>
  );
}
