import { type GeoTIFFImage, getDecoder, type Pool } from 'geotiff';
import type { Frame } from '../../imaging/frame';
import { CAMERA_RAW } from '../image/camera-raw';
import { orDamaged } from '../image/damage';
import { upright } from '../image/rearrange';
import { frameOfFloats, frameOfSamples } from '../image/samples';
import { assertBlockFits, assertFrameFits } from '../limits';

import { isThumbnail, openPage, type TiffBytes } from './pages';

const PHOTOMETRIC = { whiteIsZero: 0, grey: 1, rgb: 2, palette: 3, cmyk: 5, yCbCr: 6 };
const RAW_PHOTOMETRICS = [32_803, 34_892];
const TAGS = { bitsPerSample: 258, subDirectories: 330, dngVersion: 50_706 };
/** None, LZW, JPEG, deflate under two numbers, PackBits and Zstd. */
const COMPRESSIONS = [1, 5, 7, 8, 32_946, 32_773, 50_000];
const JPEG = 7;
const UNSIGNED = 1;
const FLOAT = 3;
const DIFFERENCES = 2;
const LOWEST_BIT_FIRST = 2;
const MIRRORED = Uint8Array.from({ length: 256 }, (_, byte) =>
  [0, 1, 2, 3, 4, 5, 6, 7].reduce((bits, bit) => (bits << 1) | ((byte >> bit) & 1), 0),
);

function assertReadable(image: GeoTIFFImage, photometric: number): void {
  const { fileDirectory: tags } = image;
  const isRaw =
    RAW_PHOTOMETRICS.includes(photometric) ||
    tags.hasTag(TAGS.dngVersion) ||
    (isThumbnail(image) && tags.hasTag(TAGS.subDirectories));
  if (isRaw) throw new Error(CAMERA_RAW);
  const compression = tags.getValue('Compression') ?? 1;
  const isSubsampled = photometric === PHOTOMETRIC.yCbCr && compression !== JPEG;
  const unread = [
    !COMPRESSIONS.includes(compression) && `compression ${compression}`,
    (!Object.values(PHOTOMETRIC).includes(photometric) || isSubsampled) && `colour model ${photometric}`,
    ![UNSIGNED, FLOAT].includes(image.getSampleFormat()) && 'signed or complex samples',
    photometric === PHOTOMETRIC.cmyk &&
      (image.getSamplesPerPixel() < 4 || image.getSampleFormat() === FLOAT) &&
      'inks other than CMYK in whole numbers',
    image.getBitsPerSample() === 24 && '24-bit samples',
  ].find(Boolean);
  if (unread) throw new Error(`its TIFF has ${unread}, which Evlux does not read. Save it as PNG`);
  assertFrameFits(image.getWidth(), image.getHeight());
  assertFrameFits(image.getTileWidth(), image.getTileHeight());
  assertBlockFits(image.getWidth() * image.getHeight() * image.getSamplesPerPixel() * 4);
}

/** The library undoes a predictor and unpacks odd bit depths as if every file were little-endian. */
async function asLittleEndian(image: GeoTIFFImage): Promise<Pool | undefined> {
  const predictor = (await image.fileDirectory.loadValue('Predictor')) ?? 1;
  const bytes = image.getBitsPerSample() / 8;
  if (image.littleEndian || (predictor === 1 && Number.isInteger(bytes))) return undefined;
  image.littleEndian = true;
  if (predictor !== DIFFERENCES) return undefined;
  const bindParameters: Pool['bindParameters'] = (compression, parameters) => ({
    async decode(block) {
      const plain = await getDecoder(compression, { ...parameters, predictor: 1 });
      const values = new Uint8Array(await plain.decode(block));
      for (let at = 0; at < values.length; at += bytes) values.subarray(at, at + bytes).reverse();
      return (await getDecoder(1, parameters)).decode(values.buffer);
    },
  });
  return { bindParameters } as Pool;
}

/** The library's own conversion is two levels dark, and takes every depth for 8 bits. */
function rgbOfInks(inks: ArrayLike<number>, channels: number, white: number): Uint32Array {
  return new Uint32Array((3 * inks.length) / channels).map((_, i) => {
    const pixel = Math.floor(i / 3) * channels;
    return Math.round(((white - inks[pixel + (i % 3)]) * (white - inks[pixel + 3])) / white);
  });
}

/** The library knows neither the default of one bit a sample, nor bytes that are filled from their lowest bit. */
async function mend(image: GeoTIFFImage): Promise<void> {
  const { fileDirectory: tags, source } = image;
  if (!tags.hasTag(TAGS.bitsPerSample)) tags.actualizedFields.set(TAGS.bitsPerSample, [1]);
  if ((await tags.loadValue('FillOrder')) !== LOWEST_BIT_FIRST || tags.getValue('Compression') === JPEG)
    return;
  const fetchStored = source.fetch.bind(source);
  source.fetch = async (slices) =>
    (await fetchStored(slices)).map((block) => new Uint8Array(block).map((byte) => MIRRORED[byte]).buffer);
}

async function frameOf(image: GeoTIFFImage, photometric: number): Promise<Frame> {
  const size = { width: image.getWidth(), height: image.getHeight() };
  const options = { interleave: true as const, pool: await asLittleEndian(image) };
  if (photometric === PHOTOMETRIC.palette || photometric === PHOTOMETRIC.yCbCr)
    return frameOfSamples(await orDamaged(() => image.readRGB(options)), {
      ...size,
      channels: 3,
      white: 255,
    });
  const samples = await orDamaged(() => image.readRasters(options));
  const layout = { ...size, channels: image.getSamplesPerPixel() };
  if (image.getSampleFormat() === FLOAT) return frameOfFloats(samples, layout);
  const white = 2 ** image.getBitsPerSample() - 1;
  if (photometric === PHOTOMETRIC.cmyk)
    return frameOfSamples(rgbOfInks(samples, layout.channels, white), { ...size, channels: 3, white });
  const levels = photometric === PHOTOMETRIC.whiteIsZero ? samples.map((value) => white - value) : samples;
  return frameOfSamples(levels, { ...layout, white });
}

export async function decodeTiff(file: TiffBytes, page?: number): Promise<Frame> {
  const { image } = await openPage(file, page);
  const { fileDirectory: tags } = image;
  const photometric = tags.getValue('PhotometricInterpretation') ?? PHOTOMETRIC.grey;
  assertReadable(image, photometric);
  await mend(image);
  return upright(await frameOf(image, photometric), Number(await tags.loadValue('Orientation')));
}
