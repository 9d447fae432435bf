import { useSyncExternalStore } from 'react';

/**
 * A value that outlives the page. All tabs share it, unless its scope is `tab`: then a new tab
 * starts from the value last set in any, and keeps its own once it sets one.
 */
export class Stored<Value> {
  private readonly key: string;
  private readonly listeners = new Set<() => void>();
  private value: Value;

  constructor(
    name: string,
    initial: Value,
    private readonly scope: 'browser' | 'tab' = 'browser',
  ) {
    this.key = `parlour.${name}`;
    this.value = this.load(initial);
    if (scope === 'tab') return;
    addEventListener('storage', ({ key }) => {
      if (key === this.key || key === null) this.publish(this.load(initial));
    });
  }

  readonly get = (): Value => this.value;

  readonly set = (value: Value): void => {
    try {
      if (this.scope === 'tab') sessionStorage.setItem(this.key, JSON.stringify(value));
      localStorage.setItem(this.key, JSON.stringify(value));
    } catch {
      // Storage is full or forbidden, so the value lasts as long as the page.
    }
    this.publish(value);
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private load(initial: Value): Value {
    try {
      const own = this.scope === 'tab' ? sessionStorage.getItem(this.key) : null;
      return (
        (JSON.parse(own ?? localStorage.getItem(this.key) ?? 'null') as Value | null) ?? initial
      );
    } catch {
      return initial;
    }
  }

  private publish(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }
}

export function useStored<Value>(stored: Stored<Value>): Value {
  return useSyncExternalStore(stored.subscribe, stored.get);
}
