import type { ComponentProps, ReactNode } from 'react';
import { isEcho, notePress } from './double-click';

interface Props extends Omit<ComponentProps<'button'>, 'disabled'> {
  look?: 'primary' | 'plain' | 'quiet' | 'card';
  /** Unlike `disabled`, this keeps the keyboard's focus where it is between turns. */
  unavailable?: boolean;
}

/** A button that acts once for a double click, and once for a key held down. */
export function Button({ look = 'plain', unavailable, onClick, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      className={`button ${look}`}
      aria-disabled={unavailable}
      onMouseDown={notePress}
      onClick={(event) => {
        if (isEcho(event) || unavailable) event.preventDefault();
        else onClick?.(event);
      }}
      onKeyDown={(event) => {
        if (event.repeat && event.key === 'Enter') event.preventDefault();
      }}
      {...rest}
    />
  );
}
