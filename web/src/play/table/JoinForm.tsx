import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { faultOf } from '../../api/client';
import { joinGame } from '../../api/games';
import type { Game } from '../../api/types';
import { Button } from '../../ui/Button';
import { Input } from '../../ui/fields';
import { ErrorNote } from '../../ui/notes';
import { saveToken } from '../saved-games';
import { joinKey } from '../use-missed-seat';

export function JoinForm({ game: { kind, id } }: { game: Game }): ReactNode {
  const [name, setName] = useState('');
  const join = useMutation({
    mutationKey: joinKey(id),
    mutationFn: async () => {
      if (kind !== 'rpg') saveToken({ kind, id }, (await joinGame({ kind, id }, { name })).token);
    },
  });

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        join.mutate();
      }}
    >
      <div className="field-and-button">
        <Input
          label="Your name"
          fault={faultOf(join.error, 'name')}
          required
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Button type="submit" look="primary" unavailable={join.isPending}>
          Join
        </Button>
      </div>
      <ErrorNote error={join.error} except={['name']} />
    </form>
  );
}
