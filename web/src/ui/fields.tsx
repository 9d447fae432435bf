import { type ComponentProps, type ReactNode, useId } from 'react';

interface Labelled {
  label: string;
}

interface InputProps extends Labelled, ComponentProps<'input'> {
  /** What is wrong with the value, as from `faultOf`. */
  fault?: string;
}

export function Input({ label, fault, ...rest }: InputProps): ReactNode {
  const faultId = useId();
  return (
    <>
      <label className="field">
        <span>{label}</span>
        <input
          autoComplete="off"
          aria-invalid={fault ? true : undefined}
          aria-describedby={fault && faultId}
          {...rest}
        />
      </label>
      {fault && (
        <p id={faultId} className="note error field-fault" role="alert">
          {fault}
        </p>
      )}
    </>
  );
}

export function Select({ label, ...rest }: Labelled & ComponentProps<'select'>): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...rest} />
    </div>
  );
}

interface CheckboxProps extends Labelled {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={checked} onChange={(e) => onChange(e.target.checked)} />
      {label}
    </label>
  );
}

interface ChoiceProps<Id> extends Labelled {
  options: { id: Id; name: string }[];
  value: Id;
  onChange: (id: Id) => void;
}

/** Radio buttons, drawn as a row of chips. */
export function Choice<Id>({ label, options, value, onChange }: ChoiceProps<Id>): ReactNode {
  const group = useId();
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="chips">
        {options.map(({ id, name }) => (
          <label key={String(id)} className="chip">
            <input type="radio" name={group} checked={id === value} onChange={() => onChange(id)} />
            {name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
