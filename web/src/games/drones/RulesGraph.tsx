import { type ReactNode, useId } from 'react';
import type { Schemas } from '../../api/types';
import { listOf, percent } from '../../lib/format';
import { around, between, distance, svgPoints } from '../../lib/geometry';
import { moveIcon } from './move-icon';
import './rules.css';

const CENTRE = { x: 220, y: 190 };
const RING = 118;
const RADIUS = 32;
const LONGEST_LABEL = 14;
const MOST_IN_A_RING = 7;

interface Props {
  moves: Schemas['DronesRulesetMove'][];
  /** How often perfect play picks each move. */
  mix?: Schemas['DronesMoveShare'][];
}

/** What kills what: a picture while one can be read, and a list beyond that. */
export function RulesGraph(props: Props): ReactNode {
  return props.moves.length > MOST_IN_A_RING ? <KillList {...props} /> : <Ring {...props} />;
}

function KillList({ moves }: Props): ReactNode {
  return (
    <ul className="kill-list" aria-label="What kills what">
      {moves.map(({ name, kills }) => (
        <li key={name}>
          <strong>{name}</strong> kills {listOf(kills) || 'nothing'}.
        </li>
      ))}
    </ul>
  );
}

/** The moves in a ring, with an arrow from each to those that it kills. */
function Ring({ moves, mix }: Props): ReactNode {
  const arrowhead = useId();
  const nodes = moves.map((move, index) => ({
    ...move,
    ...around(CENTRE, RING, index / moves.length),
    share: mix?.find((entry) => entry.move === move.name)?.probability,
  }));
  const places = new Map(nodes.map((node) => [node.name, node]));
  const inWords = moves.map(({ name, kills }) => `${name} kills ${listOf(kills) || 'nothing'}.`);

  return (
    <figure className="rules-graph">
      <svg viewBox="0 0 440 380" role="img" aria-label={inWords.join(' ')}>
        <marker
          id={arrowhead}
          viewBox="0 0 10 10"
          refX="7"
          refY="5"
          markerWidth="5"
          markerHeight="5"
          orient="auto"
        >
          <path d="M0 0 10 5 0 10z" />
        </marker>
        {nodes.flatMap((killer) =>
          killer.kills.map((name) => {
            const victim = places.get(name);
            if (!victim) return null;
            const gap = (RADIUS * 1.25) / distance(killer, victim);
            return (
              <polyline
                key={`${killer.name},${name}`}
                points={svgPoints([between(killer, victim, gap), between(killer, victim, 1 - gap)])}
                strokeWidth={RADIUS / 12}
                markerEnd={`url(#${arrowhead})`}
              />
            );
          }),
        )}
        {nodes.map(({ name, x, y, share }) => (
          <g key={name} transform={`translate(${x} ${y})`}>
            <circle r="29" />
            {share !== undefined && (
              <circle className="share" r="33" pathLength={1} strokeDasharray={`${share} 1`} />
            )}
            <text className="icon">{moveIcon(name)}</text>
            <text x={(x - CENTRE.x) / 5} y={y < CENTRE.y ? -50 : 50}>
              {shorten(name)}
              {share !== undefined && <tspan> {percent(share)}</tspan>}
            </text>
          </g>
        ))}
      </svg>
      <figcaption className="muted">Each arrow points at the move that is killed.</figcaption>
    </figure>
  );
}

function shorten(name: string): string {
  const letters = Array.from(name);
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…` : name;
}
