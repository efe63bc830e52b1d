import type { Frame } from '../../imaging/frame';
import { LIMITS } from '../limits';
import { isPictureShape, readPicture } from '../table/pictures';
import { type NpyHeader, parseNpyHeader, readNpyHeader, storedArray } from './header';

/** Without an axis of colours, floats are likelier to be depths or voxels than pictures. */
export function picturesIn({ shape, fields, isStructured }: NpyHeader): 'one' | 'stack' | undefined {
  const isPicture = (axes: number[]): boolean =>
    isPictureShape(axes) && (axes[2] === 3 || /^u[12]$/.test(fields[0].type.code));
  if (isStructured) return undefined;
  if (isPicture(shape)) return 'one';
  return isPicture(shape.slice(1)) ? 'stack' : undefined;
}

/** Undefined for one picture. A header may claim more than a file of this size can hold. */
export function npyPages(head: Uint8Array, fileBytes: number): number[] | undefined {
  const header = parseNpyHeader(head);
  if (picturesIn(header) !== 'stack') return undefined;
  return Array.from(
    { length: Math.min(header.shape[0], fileBytes, LIMITS.filesPerDrop + 1) },
    (_, page) => page,
  );
}

export async function decodeNpy(blob: Blob, page?: number): Promise<Frame> {
  const header = await readNpyHeader(blob);
  if (picturesIn(header) !== (page === undefined ? 'one' : 'stack'))
    throw new Error(`its array has the shape (${header.shape.join(', ')}), which is not a picture's`);
  return readPicture(
    storedArray(blob, header, ''),
    page === undefined ? undefined : { axis: 0, index: page },
  );
}
