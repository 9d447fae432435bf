import type { ReactNode } from 'react';
import { api, bodyOf } from '../../api/client';
import { queries } from '../../api/queries';
import { SetupForm } from '../../play/setup/SetupForm';
import { Page } from '../../ui/Page';
import { ChosenRules } from './ChosenRules';
import { useNextRulesQuery } from './next-rules';
import { RulesGraph } from './RulesGraph';
import { titleOf } from './rulesets';

export function DronesSetup(): ReactNode {
  const nextRules = useNextRulesQuery();
  return (
    <Page title="Game of Drones" lead="Enter the players’ names.">
      <div className="setup">
        <SetupForm
          kind="drones"
          mostSeats={2}
          create={async (options) => {
            // Naming even the default starts the rules on screen, whatever the default is by now.
            const { ruleset } = await queries.query({ ...nextRules, staleTime: 'static' });
            const body = { ...options, rulesetId: ruleset.id };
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
