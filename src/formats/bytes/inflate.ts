import { assertBlockFits } from '../limits';
import { damaged } from './damage';

/** Stops after `enough` bytes, and refuses to go past the limit whatever a header has claimed. */
export async function inflate(blob: Blob, format: CompressionFormat, enough = Infinity): Promise<Blob> {
  const reader = blob.stream().pipeThrough(new DecompressionStream(format)).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  try {
    for (let length = 0; length < enough; ) {
      const { value } = await reader
        .read()
        .catch((cause: unknown) =>
          Promise.reject(damaged(cause, 'its compressed data is damaged or cut short')),
        );
      if (!value) break;
      length += value.length;
      assertBlockFits(length);
      parts.push(value);
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
  return new Blob(parts);
}
