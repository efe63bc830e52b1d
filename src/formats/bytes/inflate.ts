import type { Task } from '../../contract/task';
import { assertBlockFits } from '../limits';
import { damaged } from './damage';

export interface Unpacking {
  enough?: number;
  /** With the share of the compressed bytes that has been taken. */
  onProgress?: (fraction: number) => Promise<void>;
}

/** Stops after `enough` bytes, and refuses to go past the limit whatever a header has claimed. */
export async function inflate(
  blob: Blob,
  format: CompressionFormat,
  { enough = Infinity, onProgress }: Unpacking = {},
): Promise<Blob> {
  let taken = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(part, output) {
      taken += part.length;
      output.enqueue(part);
    },
  });
  const reader = blob.stream().pipeThrough(counter).pipeThrough(new DecompressionStream(format)).getReader();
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
      await onProgress?.(taken / blob.size);
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
  return new Blob(parts);
}

export function reportedTo(task: Task | undefined): Unpacking {
  return { onProgress: task && ((fraction) => task.step('Unpacking', fraction)) };
}
