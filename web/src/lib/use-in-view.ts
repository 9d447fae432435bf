import { type RefObject, useEffect, useRef } from 'react';

/** Scrolls the element into view, by as little as will do, when it appears and when `cue` changes. */
export function useInView<Target extends HTMLElement>(cue: unknown): RefObject<Target | null> {
  const target = useRef<Target>(null);
  useEffect(() => {
    target.current?.scrollIntoView({ block: 'nearest' });
  }, [cue]);
  return target;
}
