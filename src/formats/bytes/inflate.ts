import { assertBlockFits } from '../limits';

function damaged(cause: unknown): Error {
  return new Error('its compressed data is damaged or cut short', { cause });
}

/** Stops after `enough` bytes, and refuses to go past the limit whatever a header has claimed. */
export async function inflate(blob: Blob, format: CompressionFormat, enough = Infinity): Promise<Blob> {
  const reader = blob.stream().pipeThrough(new DecompressionStream(format)).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  try {
    for (let length = 0; length < enough; ) {
      const { value } = await reader.read().catch((cause: unknown) => Promise.reject(damaged(cause)));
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
