export interface Task {
  moduleUrl: string;
  exportName: string;
  args: unknown[];
}

type Exports = Record<string, ((...args: unknown[]) => unknown) | undefined>;

/** The entry point of every worker thread. */
export default async function runTask({ moduleUrl, exportName, args }: Task): Promise<unknown> {
  const job = ((await import(moduleUrl)) as Exports)[exportName];
  if (!job) throw new Error(`${moduleUrl} does not export ${exportName}.`);
  return job(...args);
}
