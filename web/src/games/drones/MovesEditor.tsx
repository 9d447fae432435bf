import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/Button';
import { Input } from '../../ui/fields';
import { type Moves, removeMove, toggleKill } from './edit-moves';

interface Props {
  moves: Moves;
  onChange: (moves: Moves) => void;
}

export function MovesEditor({ moves, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const newName = typed.trim();
  const taken = moves.some(({ name }) => name.toLowerCase() === newName.toLowerCase());

  return (
    <>
      {moves.map(({ name, kills }) => (
        <div key={name} className="kills">
          <fieldset className="field">
            <legend>{name} kills</legend>
            <div className="chips">
              {moves
                .filter((other) => other.name !== name)
                .map(({ name: victim }) => (
                  <label key={victim} className="chip">
                    <input
                      type="checkbox"
                      checked={kills.includes(victim)}
                      onChange={() => onChange(toggleKill(moves, name, victim))}
                    />
                    {victim}
                  </label>
                ))}
            </div>
          </fieldset>
          <Button
            look="quiet"
            aria-label={`Remove ${name}`}
            onClick={() => onChange(removeMove(moves, name))}
          >
            Remove
          </Button>
        </div>
      ))}
      <form
        className="field-and-button"
        onSubmit={(event) => {
          event.preventDefault();
          onChange([...moves, { name: newName, kills: [] }]);
          setTyped('');
        }}
      >
        <Input label="New move" value={typed} onChange={({ target }) => setTyped(target.value)} />
        <Button type="submit" unavailable={newName === '' || taken}>
          Add
        </Button>
      </form>
      {taken && <p role="status">There is already a move of that name.</p>}
    </>
  );
}
