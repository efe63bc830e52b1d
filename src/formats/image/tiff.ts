import { decode } from 'tiff';
import type { Frame } from '../../imaging/frame';
import { assertFrameFits } from '../limits';
import { orDamaged } from './damage';
import { frameOfSamples } from './samples';

const LAST_DIRECT_TYPE = 2;
const FLOAT_SAMPLES = 3;

/** The first page. Float samples are taken to run from 0 to 1. */
export async function decodeTiff(bytes: Uint8Array): Promise<Frame> {
  const [header] = await orDamaged(() => decode(bytes, { pages: [0], ignoreImageData: true }));
  const { width, height, samplesPerPixel: channels, bitsPerSample, compression } = header;
  assertFrameFits(width, height);
  const isPlanar = channels > 1 && header.planarConfiguration !== 1;
  const isSigned = header.sampleFormat === 2;
  if (
    header.type > LAST_DIRECT_TYPE ||
    isPlanar ||
    isSigned ||
    channels > 4 ||
    ![1, 5, 8, 32_946].includes(compression)
  ) {
    throw new Error(
      'only grey and interleaved RGB TIFF, plain or with LZW or deflate, is read. Save it as PNG',
    );
  }
  const [{ data }] = await orDamaged(() => decode(bytes, { pages: [0] }));
  const white = header.sampleFormat === FLOAT_SAMPLES ? 1 : 2 ** bitsPerSample - 1;
  return frameOfSamples(data, { width, height, channels, white });
}
