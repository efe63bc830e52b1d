/** EVREAL and EVIMO2 keep an npy file for each column, such as events_ts, events_xy and events_p. */
import { groupBy } from '../../contract/group-by';
import { folderOf, joinPath } from '../paths';
import type { SourceFile } from '../source-file';
import { namedOrder } from '../table/names';

const COLUMN = /^(|.*[/_.-])(t|ts|times?|timestamps?|xys?|xs?|ys?|ps?|pol|polarity|polarities)\.npy$/i;

function isComplete(names: string[]): boolean {
  return namedOrder(names.flatMap((name) => (/^xy/i.test(name) ? ['x', 'y'] : name))) !== undefined;
}

/** Each whole set of columns as one file, and the other files. */
export function joinColumnFiles(files: SourceFile[]): { joined: SourceFile[]; files: SourceFile[] } {
  const named = files.flatMap((file) => {
    const [, prefix, name] = COLUMN.exec(file.path) ?? [];
    return name ? [{ file, prefix, name }] : [];
  });
  const sets = [...groupBy(named, ({ prefix }) => prefix)].filter(([, set]) =>
    isComplete(set.map(({ name }) => name)),
  );
  const joined = sets.map(([prefix, set]) => ({
    ...set[0].file,
    path: /(^|\/)$/.test(prefix) ? joinPath(folderOf(prefix), 'events.npy') : `${prefix.slice(0, -1)}.npy`,
    columns: set.map(({ file, name }) => ({ ...file, path: `${name}.npy` })),
  }));
  const used = new Set(sets.flatMap(([, set]) => set.map(({ file }) => file)));
  return { joined, files: used.size > 0 ? files.filter((file) => !used.has(file)) : files };
}
