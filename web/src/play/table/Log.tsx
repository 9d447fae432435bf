import { type ReactNode, useEffect, useRef } from 'react';
import type { EventOf, Kind } from '../../api/types';
import type { Table } from '../use-table';
import { describeCommon } from '../wording';

const MOST_LINES = 300;

interface Props<K extends Kind> {
  title: string;
  table: Table<K>;
  /** A line for one of the game's own events, or null for none. */
  describe: (event: EventOf<K>) => string | null;
}

/** The latest events in words, which screen readers speak as they come. */
export function Log<K extends Kind>({ title, table, describe }: Props<K>): ReactNode {
  const lines = table.past
    .map((event) => ({ event, text: describe(event) ?? describeCommon(event, table.game) }))
    .filter(({ text }) => text !== null)
    .slice(-MOST_LINES);

  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [table.past.length, lines.length]);

  return (
    <div ref={log} className="log" role="log" aria-label={title} tabIndex={0}>
      {lines.map(({ event, text }) => (
        <p key={event.seq} data-type={event.type} data-seat={'seat' in event ? event.seat : null}>
          {text}
        </p>
      ))}
    </div>
  );
}
