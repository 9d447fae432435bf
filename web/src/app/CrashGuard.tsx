import { useQuery } from '@tanstack/react-query';
import { Component, type ReactNode, useEffect } from 'react';
import { api, bodyOf } from '../api/client';
import { Button } from '../ui/Button';
import { Pending } from '../ui/notes';
import { Page } from '../ui/Page';

interface State {
  crashed: boolean;
}

/** Stands in for a screen that threw, as when its script is gone after an upgrade of the server. */
export class CrashGuard extends Component<{ children: ReactNode }, State> {
  override state: State = { crashed: false };

  static getDerivedStateFromError(): State {
    return { crashed: true };
  }

  override render(): ReactNode {
    return this.state.crashed ? <Crashed /> : this.props.children;
  }
}

/** A browser does not fetch a failed script again, so after an outage only a reload will do. */
function Crashed(): ReactNode {
  const { isSuccess, error, errorUpdateCount } = useQuery({
    queryKey: ['server-answers'],
    queryFn: () => bodyOf(api.GET('/health/ready')),
    gcTime: 0,
  });
  const serverIsBack = isSuccess && errorUpdateCount > 0;
  useEffect(() => {
    if (serverIsBack) location.reload();
  }, [serverIsBack]);

  return (
    <Page title="This screen did not load" lead="Your games are safe on the server.">
      {!isSuccess && <Pending error={error} />}
      <p>
        <Button onClick={() => location.reload()}>Reload</Button>
      </p>
    </Page>
  );
}
