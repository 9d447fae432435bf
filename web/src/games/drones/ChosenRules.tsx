import type { ReactNode } from 'react';
import { useStored } from '../../lib/stored';
import { Button } from '../../ui/Button';
import { Pending } from '../../ui/notes';
import { chosenRulesetId, type Ruleset, useRuleset } from './rulesets';

/** Loads the rules of the next game. If an admin has deleted them, it offers the default. */
export function ChosenRules({ children }: { children: (rules: Ruleset) => ReactNode }): ReactNode {
  const id = useStored(chosenRulesetId);
  const { data: ruleset, error } = useRuleset(id);
  if (ruleset) return children(ruleset);
  return (
    <Pending error={error}>
      {id && <Button onClick={() => chosenRulesetId.set(null)}>Use the default rules</Button>}
    </Pending>
  );
}
