import { isCancellation } from '../../contract/task';
import { nameOf } from '../paths';
import type { SourceFile } from '../source-file';
import { noteLeftOut, type ReadContext, type Stream } from '../streams/stream';
import { arrayStream, type NamedArray } from '../table/array-stream';
import { isNamedLikeFrames } from '../table/frame-stacks';
import { LARGEST_HEADER, parseNpyHeader, storedArray } from './header';
import { emptyStream, npyColumns } from './reader';

/** Several npy files as one recording: the members of an npz, or a file for each column. */
export async function readNpyFiles(
  files: SourceFile[],
  format: string,
  context: ReadContext,
): Promise<Stream> {
  const arrays: NamedArray[] = [];
  const shapes: string[] = [];
  const unread: string[] = [];
  let problem: unknown;
  let isEmpty = false;
  for (const file of files) {
    const name = nameOf(file.path).slice(0, -'.npy'.length);
    try {
      const header = parseNpyHeader(await file.head(LARGEST_HEADER));
      shapes.push(`${name} (${header.shape.join(', ')})`);
      const isWanted =
        npyColumns(new Blob(), header, name).length > 0 || (!context.frameSize && isNamedLikeFrames(name));
      // Only what could be events or frames is unpacked.
      if (header.shape.includes(0)) isEmpty = true;
      else if (!isWanted) unread.push(shapes[shapes.length - 1]);
      else {
        const blob = await file.open(context.task);
        arrays.push({ ...storedArray(blob, header, name), columns: npyColumns(blob, header, name) });
      }
    } catch (error) {
      if (isCancellation(error)) throw error;
      // Pickled settings may lie beside the events.
      problem ??= error;
      unread.push(name);
    }
  }
  const found = await arrayStream(format, arrays, context);
  if (found && !context.frameSize) noteLeftOut(context, unread);
  if (found) return found.stream;
  if (problem) throw problem;
  if (isEmpty) return emptyStream(format, context);
  throw new Error(
    `it has neither an N × 4 array nor arrays named t, x, y and p, but ${shapes.slice(0, 12).join(', ') || 'no arrays'}`,
  );
}
