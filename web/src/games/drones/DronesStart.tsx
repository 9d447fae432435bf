import type { ReactNode } from 'react';
import { Page } from '../../ui/Page';
import { ChosenRules } from './ChosenRules';
import { DronesArt } from './DronesArt';
import { titleOf } from './rulesets';
import './drones.css';

export function DronesStart(): ReactNode {
  return (
    <Page title="Game of Drones">
      <section className="felt poster drones-start">
        <DronesArt />
        <p>Two players pick a move in secret. Win three rounds, and the crown is yours.</p>
        <a className="button primary" href="#/drones/new">
          Start
        </a>
        <div className="muted stack">
          <ChosenRules>{(ruleset) => <p>Rules: {titleOf(ruleset)}</p>}</ChosenRules>
          <a href="#/drones/rules">Change the rules</a>
        </div>
      </section>
    </Page>
  );
}
