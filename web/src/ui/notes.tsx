import type { ReactNode } from 'react';
import { ApiError } from '../api/client';
import type { Issue } from '../api/types';

export function issueText({ line, message }: Issue): string {
  return line === null ? message : `Line ${line}: ${message}`;
}

interface Props {
  error: Error | null | undefined;
  /** A way out, such as a button. */
  children?: ReactNode;
}

/** The server's sentence, and any other causes that it lists. */
export function ErrorNote({ error, children }: Props): ReactNode {
  if (!error) return null;
  const issues = error instanceof ApiError ? error.issues : [];
  const others = issues.filter(({ message }) => !error.message.includes(message));
  return (
    <div className="note error" role="alert">
      <p>{error.message}</p>
      {others.length > 0 && (
        <ul>
          {others.map((issue, index) => (
            <li key={index}>{issueText(issue)}</li>
          ))}
        </ul>
      )}
      {children}
    </div>
  );
}

/** Stands in for something that has not loaded, or could not. */
export function Pending({ error, children }: Partial<Props>): ReactNode {
  if (error) return <ErrorNote error={error}>{children}</ErrorNote>;
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}
