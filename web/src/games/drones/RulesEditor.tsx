import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, bodyOf, rawBody } from '../../api/client';
import { fileTitle } from '../../lib/format';
import { useStored } from '../../lib/stored';
import { Button } from '../../ui/Button';
import { Choice, Input } from '../../ui/fields';
import { FileButton } from '../../ui/FileButton';
import { ErrorNote, issueText } from '../../ui/notes';
import { Page } from '../../ui/Page';
import { BestMix } from './BestMix';
import { ChosenRules } from './ChosenRules';
import type { Moves } from './edit-moves';
import { MakeDefault } from './MakeDefault';
import { MovesEditor } from './MovesEditor';
import { RulesGraph } from './RulesGraph';
import { chosenRulesetId, type Ruleset, titleOf } from './rulesets';

interface Draft {
  name: string;
  moves: Moves;
}

function createRuleset(source: Draft | File): Promise<Ruleset> {
  const request =
    source instanceof File
      ? { ...rawBody(source, 'application/xml'), params: { query: { name: fileTitle(source) } } }
      : { body: source };
  return bodyOf(api.POST('/v1/drones/rulesets', request));
}

export function RulesEditor(): ReactNode {
  // Null until something is edited. A rule set never changes, so saving makes a new one.
  const [draft, setDraft] = useState<Draft | null>(null);
  const queries = useQueryClient();
  const save = useMutation({
    mutationFn: createRuleset,
    onSuccess: (ruleset) => {
      queries.setQueryData(['ruleset', ruleset.id], ruleset);
      chosenRulesetId.set(ruleset.id);
      setDraft(null);
    },
  });

  function discard(): void {
    setDraft(null);
    save.reset();
  }

  return (
    <Page title="Rules of Drones" lead="Add moves, and change what kills what.">
      <div className="setup">
        <div className="panel stack">
          <Presets onChoose={discard} />
          <FileButton accept=".xml,text/xml" onFile={save.mutate}>
            Load an XML file
          </FileButton>
          {save.variables instanceof File && <ErrorNote error={save.error} />}
          <hr />
          <ChosenRules>
            {(ruleset) => (
              <>
                <MovesEditor
                  moves={(draft ?? ruleset).moves}
                  onChange={(moves) => setDraft({ name: draft?.name ?? 'My rules', moves })}
                />
                <hr />
                {draft ? (
                  <>
                    <Input
                      label="Name of these rules"
                      value={draft.name}
                      onChange={({ target }) => setDraft({ ...draft, name: target.value })}
                    />
                    {!(save.variables instanceof File) && <ErrorNote error={save.error} />}
                    <div className="row">
                      <Button
                        look="primary"
                        unavailable={save.isPending}
                        onClick={() => save.mutate(draft)}
                      >
                        Save these rules
                      </Button>
                      <Button look="quiet" onClick={discard}>
                        Discard changes
                      </Button>
                    </div>
                  </>
                ) : (
                  <Saved key={ruleset.id} ruleset={ruleset} />
                )}
              </>
            )}
          </ChosenRules>
        </div>
        <aside className="felt poster">
          {draft ? (
            <>
              <RulesGraph moves={draft.moves} />
              <p>Save the rules to see their best mix.</p>
            </>
          ) : (
            <ChosenRules>{(ruleset) => <BestMix ruleset={ruleset} />}</ChosenRules>
          )}
        </aside>
      </div>
    </Page>
  );
}

function Presets({ onChoose }: { onChoose: () => void }): ReactNode {
  const chosenId = useStored(chosenRulesetId);
  const { data: listed = [] } = useQuery({
    queryKey: ['rulesets'],
    queryFn: async () => (await bodyOf(api.GET('/v1/drones/rulesets'))).items,
  });
  const builtIn = listed.filter(({ builtIn }) => builtIn).sort((a, b) => a.id.localeCompare(b.id));
  return (
    <Choice
      label="Start from"
      options={[
        { id: null, name: 'The default' },
        ...builtIn.map((ruleset) => ({ id: ruleset.id, name: titleOf(ruleset) })),
      ]}
      value={chosenId}
      onChange={(id) => {
        chosenRulesetId.set(id);
        onChoose();
      }}
    />
  );
}

function Saved({ ruleset }: { ruleset: Ruleset }): ReactNode {
  return (
    <>
      {ruleset.warnings.map((warning, index) => (
        <p key={index} className="note">
          {issueText(warning)}
        </p>
      ))}
      <div className="row spread">
        <p role="status">
          Your next game uses <strong>{titleOf(ruleset)}</strong>.
        </p>
        <a className="button primary" href="#/drones">
          Done
        </a>
      </div>
      <MakeDefault rulesetId={ruleset.id} />
    </>
  );
}
