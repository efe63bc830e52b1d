import { groupBy } from '../../contract/group-by';
import { folderOf, nameOf, naturalOrder } from '../paths';
import type { Entry } from './classify';

/** SEE-600K's pictures of its events. */
const PREVIEW = /_vis\.png$/i;

/** The dropped files, by folder. The top of the drop is the folder "". */
export class Drop {
  /** In natural order. */
  readonly folders: string[];
  /** The lists and tables that a scene has read. */
  readonly used = new Set<Entry>();
  private readonly byFolder: Map<string, Map<Entry['role'], Entry[]>>;
  private readonly sorted = new WeakSet<Entry[]>();

  constructor(readonly entries: Entry[]) {
    const roleOf = ({ path, role }: Entry): Entry['role'] => (PREVIEW.test(path) ? 'other' : role);
    const folders = [...groupBy(entries, ({ path }) => folderOf(path))];
    this.byFolder = new Map(folders.map(([folder, own]) => [folder, groupBy(own, roleOf)]));
    this.folders = [...this.byFolder.keys()].sort(naturalOrder);
  }

  has(folder: string, role: Entry['role']): boolean {
    return this.byFolder.get(folder)?.has(role) ?? false;
  }

  /** In natural order. */
  files(folder: string, role: Entry['role']): Entry[] {
    const entries = this.byFolder.get(folder)?.get(role) ?? [];
    // The plain order is far cheaper, and leaves little to do for names of one length.
    if (!this.sorted.has(entries))
      entries.sort((a, b) => (a.path < b.path ? -1 : 1)).sort((a, b) => naturalOrder(a.path, b.path));
    this.sorted.add(entries);
    return entries;
  }

  /** A list or a table, which counts as used from now on. */
  named(folder: string, name: RegExp): Entry | undefined {
    const others = this.byFolder.get(folder)?.get('other');
    const entry = others?.find(({ path }) => name.test(nameOf(path)));
    if (entry) this.used.add(entry);
    return entry;
  }

  /** The first match in the folder or in any that holds it. */
  nearest(folder: string, name: RegExp): Entry | undefined {
    return this.named(folder, name) ?? (folder === '' ? undefined : this.nearest(folderOf(folder), name));
  }

  /** What no scene offers and none has read. */
  unused(): Entry[] {
    const offered: Entry['role'][] = ['image', 'video', 'events'];
    return this.entries.filter(
      (entry) => (!offered.includes(entry.role) || PREVIEW.test(entry.path)) && !this.used.has(entry),
    );
  }
}
