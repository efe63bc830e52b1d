import * as z from 'zod/mini';
import { damaged } from '../../formats/bytes/damage';
import { getInt64, viewOf } from '../../formats/bytes/view';
import { readBytes } from '../../formats/source-file';
import { gather, type StateDict } from './tensors';

const LARGEST_HEADER = 1e8;
const entry = z.object({
  dtype: z.string(),
  shape: z.array(z.int().check(z.gte(0))),
  data_offsets: z.tuple([z.int().check(z.gte(0)), z.int()]),
});

function parseHeader(text: string): Record<string, z.output<typeof entry>> {
  try {
    const { __metadata__: _, ...tensors } = z.record(z.string(), z.unknown()).parse(JSON.parse(text));
    return z.record(z.string(), entry).parse(tensors);
  } catch (cause) {
    throw damaged(cause);
  }
}

export async function readSafetensors(blob: Blob): Promise<StateDict> {
  const start = 8 + getInt64(viewOf(await readBytes(blob, 0, 8)), 0);
  if (start > Math.min(blob.size, LARGEST_HEADER)) throw damaged('The header runs past the file');
  const tensors: StateDict = new Map();
  for (const [
    key,
    {
      dtype,
      shape,
      data_offsets: [from, to],
    },
  ] of Object.entries(parseHeader(await blob.slice(8, start).text()))) {
    if (start + to > blob.size) throw damaged('A tensor runs past the file');
    tensors.set(key, {
      shape,
      read: async () => gather(await readBytes(blob, start + from, start + to), { type: dtype, shape }),
    });
  }
  return tensors;
}
