import { useInfiniteQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, bodyOf } from '../api/client';
import type { Kind, Schemas } from '../api/types';
import { KINDS, TITLES } from '../play/kinds';
import { Button } from '../ui/Button';
import { Choice } from '../ui/fields';
import { Pending } from '../ui/notes';
import { Page } from '../ui/Page';

const FILTERS = [
  { id: undefined, name: 'All' },
  ...KINDS.filter((kind) => kind !== 'rpg').map((id) => ({ id, name: TITLES[id] })),
];

export function Leaderboard(): ReactNode {
  const [kind, setKind] = useState<Kind>();
  const { data, error, hasNextPage, isFetching, fetchNextPage } = useInfiniteQuery({
    queryKey: ['leaderboard', kind],
    queryFn: ({ pageParam: cursor }) =>
      bodyOf(api.GET('/v1/leaderboard', { params: { query: { kind, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    staleTime: 0,
  });

  return (
    <div className="narrow">
      <Page
        title="Leaderboard"
        lead="Games won between people. Anyone can use any name, so it runs on honour."
      >
        <Choice label="Game" options={FILTERS} value={kind} onChange={setKind} />
        {data && <Standings standings={data.pages.flatMap(({ items }) => items)} />}
        {(!data || error) && <Pending error={error} />}
        {hasNextPage && (
          <Button unavailable={isFetching} onClick={() => void fetchNextPage()}>
            Show more
          </Button>
        )}
      </Page>
    </div>
  );
}

function Standings({ standings }: { standings: Schemas['Standing'][] }): ReactNode {
  if (standings.length === 0) return <p className="empty">Nobody has won yet. Be the first.</p>;
  return (
    <div className="panel">
      <table className="standings">
        <thead>
          <tr>
            <th scope="col">Place</th>
            <th scope="col">Player</th>
            <th scope="col">Won</th>
            <th scope="col">Played</th>
          </tr>
        </thead>
        <tbody>
          {standings.map(({ name, won, played }) => {
            const place = standings.findIndex((other) => other.won === won) + 1;
            return (
              <tr key={name}>
                <td>
                  <span className="place" data-place={won > 0 ? place : undefined}>
                    {place}
                  </span>
                </td>
                <th scope="row">
                  <bdi>{name}</bdi>
                </th>
                <td>{won}</td>
                <td>{played}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
