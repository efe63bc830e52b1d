/** Pictures through libvips, whose threads go on while a network runs. */
import sharp from 'sharp';
import { orDamaged } from '../formats/image/damage';
import type { Codecs } from '../formats/image/decode';
import { frameOfSamples } from '../formats/image/samples';
import type { Frame } from '../imaging/frame';

// Each picture is read once, and is too small to share among threads.
sharp.cache(false);
sharp.concurrency(1);

async function decode(blob: Blob, isDeep: boolean, isTurned: boolean): Promise<Frame> {
  const file = await blob.arrayBuffer();
  const { data, info } = await orDamaged(() =>
    sharp(file, { ignoreIcc: true, autoOrient: isTurned, failOn: 'error' })
      .removeAlpha()
      .toColourspace(isDeep ? 'rgb16' : 'srgb')
      .raw({ depth: isDeep ? 'ushort' : 'uchar' })
      .toBuffer({ resolveWithObject: true }),
  );
  const samples = isDeep ? new Uint16Array(data.buffer, data.byteOffset, data.length / 2) : data;
  return frameOfSamples(samples, { ...info, white: isDeep ? 65_535 : 255 });
}

export const NODE_CODECS: Codecs = {
  png: (blob, depth) => decode(blob, depth === 16, false),
  webp: (blob) => decode(blob, false, false),
  jpeg: (blob) => decode(blob, false, true),
  bmp: () => Promise.reject(new Error('BMP needs a browser. Open it in the app, or save it as PNG')),
};
