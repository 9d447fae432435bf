import type { ReactNode } from 'react';

export function DronesArt(): ReactNode {
  return (
    <svg className="art" viewBox="0 0 240 180" aria-hidden>
      <path d="M106 100h28l34 62H72z" fill="#fffaf0" opacity=".1" />
      <g fill="none" stroke="#fffaf0" strokeWidth="6" strokeLinecap="round" strokeLinejoin="round">
        <path d="M56 58v22h128V58M98 104l-12 20h-9M142 104l12 20h9" />
        <path d="M28 52h56M156 52h56" stroke="#8fcbe6" />
      </g>
      <path d="m98 58-4-30 15 13 11-19 11 19 15-13-4 30z" fill="#f0c35c" />
      <rect x="82" y="60" width="76" height="48" rx="24" fill="#fffaf0" />
      <circle cx="120" cy="84" r="15" fill="#2b2118" />
      <circle cx="120" cy="84" r="8" fill="#f2876f" />
      <circle cx="124" cy="80" r="3" fill="#fffaf0" />
      <path d="m88 156 3-12 10-5 9 7-1 10z" fill="#b9c2cf" />
      <path d="m114 137 16 1-1 19-16-1z" fill="#fffaf0" />
      <g fill="none" stroke="#f2876f" strokeWidth="2.5" strokeLinecap="round">
        <path d="m139 137 10 14m1-14-10 14" />
        <circle cx="138" cy="154" r="3" />
        <circle cx="151" cy="154" r="3" />
      </g>
    </svg>
  );
}
