import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { listPublicGames } from '../api/games';
import { refreshEvery } from '../api/queries';
import type { Game } from '../api/types';
import { KINDS } from '../play/kinds';
import { Pending } from '../ui/notes';
import { Page } from '../ui/Page';
import { GameRow } from './GameRow';

const REFRESH_MS = 5000;

export function Lobby(): ReactNode {
  return (
    <Page title="Lobby" lead="To be seen here, tick “List it in the lobby” when you set up a game.">
      <div className="halves">
        <PublicGames status="waiting" title="Seats free" verb="Join">
          Nobody is waiting. <a href="#/">Open a table</a> and leave a seat for a friend.
        </PublicGames>
        <PublicGames status="active" title="In play" verb="Watch">
          No listed game is being played.
        </PublicGames>
      </div>
    </Page>
  );
}

interface Props {
  status: Game['status'];
  title: string;
  verb: string;
  /** What to say when there are none. */
  children: ReactNode;
}

function PublicGames({ status, title, verb, children }: Props): ReactNode {
  const { data: games, error } = useQuery({
    queryKey: ['lobby', status],
    queryFn: async () => {
      const lists = await Promise.all(KINDS.map((kind) => listPublicGames(kind, status)));
      return lists.flat().sort((a, b) => b.createdAt.localeCompare(a.createdAt));
    },
    staleTime: 0,
    refetchInterval: refreshEvery(REFRESH_MS),
  });

  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      {(!games || error) && <Pending error={error} />}
      {games?.length === 0 && <p className="empty">{children}</p>}
      <ul className="stack">
        {games?.map((game) => (
          <GameRow key={game.id} game={game} verb={verb} />
        ))}
      </ul>
    </section>
  );
}
