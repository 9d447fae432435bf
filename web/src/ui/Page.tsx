import { type ReactNode, useEffect } from 'react';

interface Props {
  title: string;
  /** The browser tab's title, where it differs. */
  tab?: string;
  lead?: string;
  tools?: ReactNode;
  children: ReactNode;
}

export function Page({ title, tab = title, lead, tools, children }: Props): ReactNode {
  useEffect(() => {
    document.title = `${tab} · Parlour`;
  }, [tab]);

  return (
    <>
      <header className="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {tools && <div className="row">{tools}</div>}
      </header>
      {children}
    </>
  );
}
