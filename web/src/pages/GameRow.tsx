import type { ReactNode } from 'react';
import type { Game } from '../api/types';
import { countOf, listOf, moment } from '../lib/format';
import { TITLES } from '../play/kinds';
import { gameHash } from '../play/links';
import { namesOf, outcomeOf } from '../play/wording';

function progressOf(game: Game): string {
  if (game.status === 'finished') return outcomeOf(game);
  if (game.status === 'active') return `${namesOf(game, game.waitingOn)} to play`;
  return countOf(game.players.filter(({ name }) => name === null).length, 'open seat');
}

interface Props {
  game: Game;
  /** The text of the link to the game. */
  verb: string;
  children?: ReactNode;
}

export function GameRow({ game, verb, children }: Props): ReactNode {
  const title = TITLES[game.kind];
  const names = listOf(game.players.flatMap(({ name }) => name ?? []));
  return (
    <li className="game-row" data-kind={game.kind}>
      <div>
        <p className="eyebrow">{title}</p>
        <strong>{names || 'Nobody yet'}</strong>
        <p className="muted">
          {progressOf(game)} · <time dateTime={game.updatedAt}>{moment(game.updatedAt)}</time>
        </p>
      </div>
      {children}
      <a className="button plain" href={gameHash(game)} aria-label={`${verb} ${title}: ${names}`}>
        {verb}
      </a>
    </li>
  );
}
