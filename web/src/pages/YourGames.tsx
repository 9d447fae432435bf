import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { hasStatus } from '../api/client';
import { readGame } from '../api/games';
import { useStored } from '../lib/stored';
import { TITLES } from '../play/kinds';
import { forgetGame, type SavedGame, savedGames } from '../play/saved-games';
import { Button } from '../ui/Button';
import { Page } from '../ui/Page';
import { GameRow } from './GameRow';

const PAGE_SIZE = 20;

export function YourGames(): ReactNode {
  const games = useStored(savedGames);
  const [shown, setShown] = useState(PAGE_SIZE);
  return (
    <div className="narrow">
      <Page
        title="Your games"
        lead="This browser keeps your seats. To move one to another device, open it and press Share."
      >
        {games.length === 0 && (
          <p className="empty">
            None yet. <a href="#/">Pick a game</a> and it will wait for you here.
          </p>
        )}
        <ul className="stack">
          {games.slice(0, shown).map((saved) => (
            <SavedRow key={saved.id} saved={saved} />
          ))}
        </ul>
        {games.length > shown && (
          <Button onClick={() => setShown(shown + PAGE_SIZE)}>Show older games</Button>
        )}
      </Page>
    </div>
  );
}

function SavedRow({ saved }: { saved: SavedGame }): ReactNode {
  const { data: game, error } = useQuery({
    queryKey: ['game', saved.id],
    queryFn: () => readGame(saved),
    staleTime: 0,
  });
  // Forgetting a game loses its seat, so only one that is over or gone offers it.
  const forget = (
    <Button look="quiet" onClick={() => forgetGame(saved.id)}>
      Forget
    </Button>
  );

  if (game && !error) {
    const over = game.status === 'finished';
    return (
      <GameRow game={game} verb={over ? 'Review' : 'Resume'}>
        {over && forget}
      </GameRow>
    );
  }
  return (
    <li className="game-row" data-kind={saved.kind}>
      <div>
        <p className="eyebrow">{TITLES[saved.kind]}</p>
        <p className="muted">{error?.message ?? 'Loading…'}</p>
      </div>
      {hasStatus(error, 404) && forget}
    </li>
  );
}
