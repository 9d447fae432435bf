import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, bearer, bodyOf, hasStatus } from '../../api/client';
import { Button } from '../../ui/Button';
import { Input } from '../../ui/fields';
import { ErrorNote } from '../../ui/notes';
import { refreshNextRules } from './next-rules';

/** The admin key goes with this one request, and is never stored. */
export function MakeDefault({ rulesetId }: { rulesetId: string }): ReactNode {
  const [key, setKey] = useState('');
  const change = useMutation({
    mutationFn: () => {
      const request = { body: { rulesetId }, headers: bearer(key.trim()) };
      return bodyOf(api.PUT('/v1/drones/default-ruleset', request));
    },
    onSuccess: () => {
      setKey('');
      refreshNextRules();
    },
  });
  const wrongKey = hasStatus(change.error, 401);

  return (
    <details>
      <summary>Make these the default for everyone</summary>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          change.mutate();
        }}
      >
        <div className="field-and-button">
          <Input
            label="Admin key"
            type="password"
            required
            pattern="[ -~]+"
            title="A key has only ASCII characters."
            fault={wrongKey ? change.error?.message : undefined}
            value={key}
            onChange={({ target }) => {
              setKey(target.value);
              if (change.isError) change.reset();
            }}
          />
          <Button type="submit" unavailable={change.isPending}>
            Set default
          </Button>
        </div>
        {!wrongKey && <ErrorNote error={change.error} />}
        {change.isSuccess && (
          <p className="note good" role="status">
            These rules are now the default.
          </p>
        )}
      </form>
    </details>
  );
}
