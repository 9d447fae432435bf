import type { Work } from './work';

/** One kind's works in `localStorage`. Each has its own key, so a write touches no other work. */
export class WorkStorage<Content> {
  private readonly prefix: string;

  constructor(kindKey: string) {
    this.prefix = `parlour.library.${kindKey}.`;
  }

  /** Null when the browser forbids storage. */
  ids(): string[] | null {
    try {
      return Object.keys(localStorage).flatMap((key) => this.idOf(key));
    } catch {
      return null;
    }
  }

  idOf(key: string): [string] | [] {
    return key.startsWith(this.prefix) ? [key.slice(this.prefix.length)] : [];
  }

  read(id: string): Work<Content> | undefined {
    try {
      const work = JSON.parse(localStorage.getItem(this.prefix + id) ?? '{}') as Work<Content>;
      return work.id === id ? work : undefined;
    } catch {
      return undefined;
    }
  }

  /** False when storage is full or forbidden. */
  write(work: Work<Content>): boolean {
    try {
      localStorage.setItem(this.prefix + work.id, JSON.stringify(work));
      return true;
    } catch {
      return false;
    }
  }

  remove(id: string): void {
    if (this.read(id)) localStorage.removeItem(this.prefix + id);
  }
}
