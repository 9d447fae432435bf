import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { useSyncExternalStore } from 'react';
import { Stored } from '../lib/stored';
import { isSame, LONGEST_NAME, tidyName, type Work, type WorkKind } from './work';
import { WorkStorage } from './work-storage';

export interface LibraryState<Content> {
  /** Oldest first. */
  works: Work<Content>[];
  /** The one that this tab is using. */
  open: Work<Content> | undefined;
  /** Those that storage refused, which last only as long as the page. */
  unsaved: Work<Content>[];
  /** Names the last work that two tabs changed at once, and the copy with this tab's version. */
  clash: { name: string; copy: string } | undefined;
}

interface Entry<Content> {
  work: Work<Content>;
  /** How this tab came by this version. */
  origin: 'read' | 'written' | 'unsaved';
}

/** The works of one kind in this browser. Every change is saved at once, and other tabs follow. */
export class Library<Content> {
  readonly storageIsOff: boolean;
  private readonly storage: WorkStorage<Content>;
  private readonly openId: Stored<string | null>;
  private readonly entries = new Map<string, Entry<Content>>();
  private readonly listeners = new Set<() => void>();
  private clash: LibraryState<Content>['clash'];
  private state: LibraryState<Content>;

  constructor(readonly kind: WorkKind<Content>) {
    this.storage = new WorkStorage(kind.key);
    this.openId = new Stored<string | null>(`open-${kind.key}`, null, 'tab');
    const ids = this.storage.ids();
    this.storageIsOff = ids === null;
    for (const id of ids ?? []) this.catchUp(id);
    this.state = this.snapshot();

    addEventListener('storage', ({ key }) => {
      const changed = key === null ? [...this.entries.keys()] : this.storage.idOf(key);
      for (const id of changed) this.catchUp(id);
      if (changed.length > 0) this.publish();
    });
    addEventListener('beforeunload', (event) => {
      if (this.state.unsaved.length > 0) event.preventDefault();
    });
  }

  readonly get = (): LibraryState<Content> => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly open = (id: string | null): void => {
    this.openId.set(id);
    this.clash = undefined;
    this.publish();
  };

  /** Never replaces a work: a name in use gets a number, unless that work is this very one. */
  add(wanted: string, content: Content, serverId?: string): Work<Content> {
    const letters = Array.from(tidyName(wanted) || this.kind.untitled);
    const stem = letters
      .slice(0, LONGEST_NAME - 5)
      .join('')
      .trim();
    for (let number = 1; ; number += 1) {
      const name = number === 1 ? stem : `${stem} ${number}`;
      const namesake = this.state.works.find((work) => work.name === name);
      if (namesake && isSame(namesake.content, content)) return namesake;
      if (namesake) continue;
      const id = bytesToHex(randomBytes(8));
      const createdAt = Math.max(Date.now(), (this.state.works.at(-1)?.createdAt ?? 0) + 1);
      return this.write({ id, name, content, serverId, revision: 0, createdAt });
    }
  }

  edit(id: string, content: Content): void {
    // A reload of this tab returns to what it was editing, whatever other tabs have opened.
    this.openId.set(id);
    this.change(id, { content, serverId: undefined });
  }

  rename(id: string, name: string): void {
    this.change(id, { name });
  }

  /** Remembers the server's copy of `work`, unless it was edited while that was being made. */
  link({ id, content }: Work<Content>, serverId: string): void {
    if (isSame(this.entries.get(id)?.work.content, content)) this.change(id, { serverId });
  }

  remove(id: string): void {
    this.storage.remove(id);
    this.entries.delete(id);
    this.publish();
    this.saveAgain();
  }

  saveAgain(): void {
    for (const { id } of this.state.unsaved) this.change(id, {});
  }

  private change(id: string, changes: Partial<Work<Content>>): void {
    const mine = this.entries.get(id)?.work;
    if (!mine) return;
    const stored = this.storage.read(id);
    if (!stored || stored.revision <= mine.revision) this.write({ ...mine, ...changes });
    else if (isSame(stored.content, mine.content)) this.write({ ...stored, ...changes });
    else this.keepBoth(stored, { ...mine, ...changes });
  }

  /** Takes up what another tab did to a work. */
  private catchUp(id: string): void {
    const entry = this.entries.get(id);
    const stored = this.storage.read(id);
    if (!stored) {
      if (entry?.origin !== 'unsaved') this.entries.delete(id);
    } else if (entry && wouldBeLost(entry, stored)) this.keepBoth(stored, entry.work);
    else if (entry?.origin !== 'unsaved' || entry.work.revision !== stored.revision) {
      this.entries.set(id, { work: stored, origin: 'read' });
    }
  }

  private keepBoth(theirs: Work<Content>, mine: Work<Content>): void {
    this.entries.set(theirs.id, { work: theirs, origin: 'read' });
    const copy = this.add(`${mine.name} (copy)`, mine.content);
    if (this.openId.get() === mine.id) this.openId.set(copy.id);
    this.clash = { name: theirs.name, copy: copy.name };
    this.publish();
  }

  private write(work: Work<Content>): Work<Content> {
    const next = { ...work, revision: work.revision + 1 };
    const saved = this.storage.write(next);
    this.entries.set(
      work.id,
      saved ? { work: next, origin: 'written' } : { work, origin: 'unsaved' },
    );
    this.publish();
    return work;
  }

  private snapshot(): LibraryState<Content> {
    const entries = [...this.entries.values()].sort((a, b) => a.work.createdAt - b.work.createdAt);
    return {
      works: entries.map(({ work }) => work),
      open: this.entries.get(this.openId.get() ?? '')?.work,
      unsaved: entries.filter(({ origin }) => origin === 'unsaved').map(({ work }) => work),
      clash: this.clash,
    };
  }

  private publish(): void {
    this.state = this.snapshot();
    for (const listener of this.listeners) listener();
  }
}

/** Whether the tab that wrote `stored` cannot have seen this tab's version. */
function wouldBeLost<Content>({ work, origin }: Entry<Content>, stored: Work<Content>): boolean {
  if (origin === 'read' || isSame(work.content, stored.content)) return false;
  return origin === 'unsaved' ? stored.revision > work.revision : stored.revision <= work.revision;
}

export function useLibrary<Content>(library: Library<Content>): LibraryState<Content> {
  return useSyncExternalStore(library.subscribe, library.get);
}
