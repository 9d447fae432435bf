import type { ReactNode } from 'react';
import type { GameOf, Schemas } from '../../api/types';
import { useInView } from '../../lib/use-in-view';
import { nameOf } from '../../play/wording';
import { moveIcon } from './move-icon';

type Game = GameOf<'drones'>;
type Round = Schemas['DronesRound'];

function storyOf({ picks, winnerSeat }: Round): string {
  if (winnerSeat === null) return picks.join(' meets ');
  return (winnerSeat === 0 ? picks : picks.toReversed()).join(' kills ');
}

function verdictOf(game: Game, { winnerSeat }: Round): string {
  return winnerSeat === null ? 'A draw' : `${nameOf(game, winnerSeat)} takes the round`;
}

/** Stays on the table, since reduced motion has no reveal, and a phone has the score out of view. */
export function LastRound({ game, round }: { game: Game; round: Round }): ReactNode {
  const line = useInView<HTMLParagraphElement>(round.round);
  return (
    <p ref={line} className="last-round" data-seat={round.winnerSeat}>
      <strong>{verdictOf(game, round)}:</strong> {storyOf(round)}.
    </p>
  );
}

export function Reveal({ game, round }: { game: Game; round: Round }): ReactNode {
  const { picks, winnerSeat } = round;
  return (
    <div className="duel reveal">
      <div>
        <h3>{verdictOf(game, round)}</h3>
        <p className="muted">{storyOf(round)}.</p>
      </div>
      <div className="hand">
        {picks.map((move, seat) => (
          <div key={seat} className="card" data-seat={seat} data-killed={winnerSeat === 1 - seat}>
            <span aria-hidden>{moveIcon(move)}</span>
            {move}
          </div>
        ))}
      </div>
    </div>
  );
}

export function RoundsTable({ game, rounds }: { game: Game; rounds: Round[] }): ReactNode {
  return (
    <div aria-live="polite">
      {rounds.length === 0 ? (
        <p className="muted">No rounds yet. The first to win {game.winsNeeded} takes the game.</p>
      ) : (
        <table className="rounds">
          <thead>
            <tr>
              <th scope="col">Round</th>
              <th scope="col">Winner</th>
            </tr>
          </thead>
          <tbody>
            {rounds.map((round) => (
              <tr key={round.round}>
                <th scope="row">{round.round}</th>
                <td>
                  <strong>
                    {round.winnerSeat === null ? 'Draw' : nameOf(game, round.winnerSeat)}
                  </strong>{' '}
                  <p className="muted">{storyOf(round)}</p>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
