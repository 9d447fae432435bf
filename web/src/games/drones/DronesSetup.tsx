import type { ReactNode } from 'react';
import { api, bodyOf } from '../../api/client';
import { SetupForm } from '../../play/setup/SetupForm';
import { Page } from '../../ui/Page';
import { ChosenRules } from './ChosenRules';
import { RulesGraph } from './RulesGraph';
import { chosenRulesetId, titleOf } from './rulesets';

export function DronesSetup(): ReactNode {
  return (
    <Page title="Game of Drones" lead="Enter the players’ names.">
      <div className="setup">
        <SetupForm
          kind="drones"
          mostSeats={2}
          create={(options) => {
            const body = { ...options, rulesetId: chosenRulesetId.get() ?? undefined };
            return bodyOf(api.POST('/v1/drones/games', { body }));
          }}
        />
        <aside className="felt poster">
          <ChosenRules>
            {(ruleset) => (
              <>
                <h2>{titleOf(ruleset)}</h2>
                <RulesGraph moves={ruleset.moves} />
              </>
            )}
          </ChosenRules>
        </aside>
      </div>
    </Page>
  );
}
