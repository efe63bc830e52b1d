import { nameOf } from '../paths';
import { noteCutShort, type ReadContext, type Stream } from '../streams/stream';
import { eventColumns, storedTable } from '../table/arrays';
import type { StoredColumn } from '../table/stored-rows';
import { tableStream } from '../table/table-stream';
import { zipMembers } from '../zip/members';
import { LARGEST_HEADER, readNpyHeader } from './header';
import { emptyStream, npyColumns } from './reader';

export async function readNpz(blob: Blob, context: ReadContext): Promise<Stream> {
  const members = (await zipMembers(blob)).filter(({ path }) => path.endsWith('.npy'));
  const arrays: StoredColumn[][] = [];
  const shapes: string[] = [];
  let problem: unknown;
  for (const member of members) {
    const name = nameOf(member.path).slice(0, -'.npy'.length);
    try {
      const header = await readNpyHeader(new Blob([(await member.head(LARGEST_HEADER)).slice()]));
      shapes.push(`${name} (${header.shape.join(', ')})`);
      if (header.shape.includes(0)) arrays.push([]);
      // Only what could be events is unpacked.
      else if (npyColumns(blob, header, name).length > 0)
        arrays.push(npyColumns(await member.open(), header, name));
    } catch (error) {
      // Pickled settings may lie beside the events.
      problem ??= error;
    }
  }
  const columns = eventColumns(arrays);
  if (columns)
    return tableStream(
      storedTable('npz', columns, () => noteCutShort(context)),
      context,
    );
  if (problem) throw problem;
  if (arrays.some((array) => array.length === 0)) return emptyStream('npz', context);
  throw new Error(
    `it has neither an N × 4 array nor arrays named t, x, y and p, but ${shapes.join(', ') || 'no arrays'}`,
  );
}
