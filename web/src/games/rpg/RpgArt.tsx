import type { ReactNode } from 'react';

export function RpgArt(): ReactNode {
  return (
    <svg className="art" viewBox="0 0 240 180" aria-hidden>
      <path d="M196 26a17 17 0 1 0 14 26 15 15 0 0 1-14-26z" fill="#fffaf0" />
      <g transform="rotate(-10 120 40)">
        <circle cx="112" cy="32" r="8" fill="none" stroke="#c9962e" strokeWidth="5" />
        <circle cx="106" cy="122" r="10" fill="#c9962e" />
        <path
          d="M112 38c-24 0-33 18-34 42-1 16-8 22-14 28v9h96v-9c-6-6-13-12-14-28-1-24-10-42-34-42z"
          fill="#f0c35c"
        />
        <path
          d="M72 103h80M93 76c0-12 3-20 9-24"
          fill="none"
          stroke="#c9962e"
          strokeWidth="4"
          strokeLinecap="round"
        />
      </g>
      <g fill="none" strokeWidth="5" strokeLinecap="round">
        <path d="M56 60q-10 16-4 34M41 52q-15 24-6 50" stroke="#fffaf0" opacity=".5" />
        <path d="M36 142q14-12 28 0t28 0 28 0 28 0 28 0 28 0" stroke="#8fcbe6" />
        <path d="M64 158q14-12 28 0t28 0 28 0 28 0" stroke="#8fcbe6" opacity=".6" />
      </g>
    </svg>
  );
}
