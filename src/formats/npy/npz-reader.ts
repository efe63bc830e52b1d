import type { ReadContext, Stream } from '../streams/stream';
import { zipMembers } from '../zip/members';
import { readNpyFiles } from './named-arrays';

export async function readNpz(blob: Blob, context: ReadContext): Promise<Stream> {
  const members = (await zipMembers(blob)).filter(({ path }) => path.endsWith('.npy'));
  return readNpyFiles(members, 'npz', context);
}
