import createDecoder from '@jsquash/webp/codec/dec/webp_dec.js';
import type { Frame } from '../../imaging/frame';
import { orDamaged } from './damage';
import { frameOfSamples } from './samples';

const decoder = createDecoder({ noInitialRun: true });

export async function decodeWebp(blob: Blob): Promise<Frame> {
  const [library, file] = await Promise.all([decoder, blob.arrayBuffer()]);
  const { data, width, height } = await orDamaged(
    () => library.decode(file) ?? Promise.reject(new Error('libwebp refused it')),
  );
  return frameOfSamples(data, { width, height, channels: 4, white: 255 });
}
