import { decode, init } from '@jsquash/png/decode.js';
import type { Frame } from '../../imaging/frame';
import { orDamaged } from './damage';
import { frameOfSamples } from './samples';

export async function decodePng(blob: Blob, depth: number): Promise<Frame> {
  // Loaded first, since a decoder that does not load says nothing about the file.
  await init();
  const file = await blob.arrayBuffer();
  if (depth < 16) {
    const { data, width, height } = await orDamaged(() => decode(file));
    return frameOfSamples(data, { width, height, channels: 4, white: 255 });
  }
  const image = await orDamaged(() => decode(file, { bitDepth: 16 }));
  try {
    const { data, width, height } = image;
    return frameOfSamples(data, { width, height, channels: 4, white: 65_535 });
  } finally {
    image.free();
  }
}
