import type { ReactNode } from 'react';
import type { Player } from '../api/types';

/** A seat's playing piece. Its number tells seats apart where colour does not. */
export function Counter({ seat }: { seat: number }): ReactNode {
  return <span className="counter" data-seat={seat} data-number={seat + 1} aria-hidden />;
}

export function PlayerName({ player }: { player: Player }): ReactNode {
  return (
    <span className="player-name">
      <Counter seat={player.seat} />
      <bdi>{player.name ?? <i>Open seat</i>}</bdi>
      {player.bot && <small className="tag">bot</small>}
      {!player.active && <small className="tag">left</small>}
    </span>
  );
}
