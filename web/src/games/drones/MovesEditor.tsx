import { type ReactNode, useState } from 'react';
import { tidyName } from '../../library/work';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Input } from '../../ui/fields';
import { faultOfName, type Moves, removeMove, renameMove, toggleKill } from './edit-moves';

interface Props {
  moves: Moves;
  onChange: (moves: Moves) => void;
}

export function MovesEditor({ moves, onChange }: Props): ReactNode {
  return (
    <>
      {moves.map(({ name, kills }, index) => {
        const others = moves.filter((other) => other.name !== name);
        return (
          // Keyed by place, so that a renamed move keeps the keyboard's focus.
          <div key={index} className="kills">
            <fieldset className="field">
              <legend>{name} kills</legend>
              <div className="chips">
                {others.map(({ name: victim }) => (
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
            <div className="move-tools">
              <Dialog
                opener="Rename"
                openerLabel={`Rename ${name}`}
                title={`Rename ${name}`}
                look="quiet"
              >
                <NameForm
                  label="New name"
                  verb="Rename"
                  initial={name}
                  others={others}
                  onName={(newName) => {
                    if (newName !== name) onChange(renameMove(moves, name, newName));
                  }}
                />
              </Dialog>
              <Button
                look="quiet"
                aria-label={`Remove ${name}`}
                onClick={() => onChange(removeMove(moves, name))}
              >
                Remove
              </Button>
            </div>
          </div>
        );
      })}
      <NameForm
        label="New move"
        verb="Add"
        others={moves}
        onName={(name) => onChange([...moves, { name, kills: [] }])}
      />
    </>
  );
}

interface NameFormProps {
  label: string;
  verb: string;
  initial?: string;
  others: Moves;
  onName: (name: string) => void;
}

function NameForm({ label, verb, initial = '', others, onName }: NameFormProps): ReactNode {
  const [typed, setTyped] = useState(initial);
  const name = tidyName(typed);
  const fault = faultOfName(name, others);
  return (
    <form
      className="field-and-button"
      onSubmit={(event) => {
        event.preventDefault();
        event.currentTarget.closest('dialog')?.close();
        onName(name);
        setTyped('');
      }}
    >
      <Input label={label} fault={fault} value={typed} onChange={(e) => setTyped(e.target.value)} />
      <Button type="submit" unavailable={name === '' || fault !== undefined}>
        {verb}
      </Button>
    </form>
  );
}
