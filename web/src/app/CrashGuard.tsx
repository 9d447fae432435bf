import { Component, type ReactNode } from 'react';
import { Button } from '../ui/Button';
import { ErrorNote } from '../ui/notes';
import { Page } from '../ui/Page';

interface State {
  error: Error | null;
}

/** Stands in for a screen that threw, as when its script is gone after an upgrade of the server. */
export class CrashGuard extends Component<{ children: ReactNode }, State> {
  override state: State = { error: null };

  static getDerivedStateFromError(error: Error): State {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Page title="This screen broke" lead="Your games are safe on the server.">
        <ErrorNote error={this.state.error}>
          <Button onClick={() => location.reload()}>Reload</Button>
        </ErrorNote>
      </Page>
    );
  }
}
