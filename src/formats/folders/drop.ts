import { folderOf, groupBy, nameOf, naturalOrder } from '../paths';
import type { Entry } from './classify';

/** SEE-600K's pictures of its events. */
const PREVIEW = /_vis\.png$/i;

/** The dropped files, by folder. The top of the drop is the folder "". */
export class Drop {
  private readonly byFolder: Map<string, Entry[]>;

  constructor(readonly entries: Entry[]) {
    this.byFolder = groupBy(
      entries.filter(({ path }) => !PREVIEW.test(path)),
      ({ path }) => folderOf(path),
    );
  }

  get folders(): string[] {
    return [...this.byFolder.keys()].sort(naturalOrder);
  }

  has(folder: string, role: Entry['role']): boolean {
    return this.byFolder.get(folder)?.some((entry) => entry.role === role) ?? false;
  }

  /** In natural order. */
  files(folder: string, role: Entry['role']): Entry[] {
    const entries = (this.byFolder.get(folder) ?? []).filter((entry) => entry.role === role);
    return entries.sort((a, b) => naturalOrder(a.path, b.path));
  }

  named(folder: string, name: RegExp): Entry | undefined {
    return this.byFolder.get(folder)?.find(({ path }) => name.test(nameOf(path)));
  }

  /** The first match in the folder or in any that holds it. */
  nearest(folder: string, name: RegExp): Entry | undefined {
    return this.named(folder, name) ?? (folder === '' ? undefined : this.nearest(folderOf(folder), name));
  }
}
