import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, bodyOf, faultOf } from '../../api/client';
import type { Schemas } from '../../api/types';
import { SetupForm } from '../../play/setup/SetupForm';
import { Choice, Input } from '../../ui/fields';
import { Pending } from '../../ui/notes';
import { Page } from '../../ui/Page';
import { PigArt } from './PigArt';
import { variantsQuery } from './variants';

export function PigSetup(): ReactNode {
  const [variant, setVariant] = useState<Schemas['PigVariantId']>('standard');
  const [target, setTarget] = useState('100');
  const { data: variants, error } = useQuery(variantsQuery);

  return (
    <Page title="Pig" lead="Push your luck, then bank it. First to the target wins.">
      <div className="setup">
        <SetupForm
          kind="pig"
          mostSeats={10}
          ownFields={['targetScore']}
          create={(options) => {
            const body = { ...options, variant, targetScore: Number(target) };
            return bodyOf(api.POST('/v1/pig/games', { body }));
          }}
        >
          {(refusal) => (
            <>
              {variants ? (
                <Choice label="Variant" options={variants} value={variant} onChange={setVariant} />
              ) : (
                <Pending error={error} />
              )}
              <Input
                label="Target score"
                fault={faultOf(refusal, 'targetScore')}
                type="number"
                required
                min={2}
                max={1000}
                value={target}
                onChange={(event) => setTarget(event.target.value)}
              />
            </>
          )}
        </SetupForm>
        <aside className="felt poster">
          <PigArt />
          <p aria-live="polite">{variants?.find(({ id }) => id === variant)?.description}</p>
        </aside>
      </div>
    </Page>
  );
}
