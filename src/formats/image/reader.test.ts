import fc from 'fast-check';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { planesOf, wholeOf } from '../../imaging/frame';
import { npyFile } from '../../testing/array-files';
import { pack } from '../../testing/bytes';
import { png, tiff16 } from '../../testing/image-files';
import { scene } from '../../testing/synthetic';
import { sourceFile } from '../source-file';
import { readImage } from './reader';

const read = (bytes) => readImage(sourceFile({ path: 'picture', blob: new Blob([bytes]) }));
const SAMPLES = [0, 1, 100, 65_535];

test.each([
  ['PNG', encode({ width: 2, height: 2, channels: 1, depth: 16, data: Uint16Array.from(SAMPLES) })],
  ['TIFF', tiff16(2, 2, SAMPLES)],
])('a 16-bit %s reaches the networks with all its bits', async (_, bytes) => {
  const frame = await read(bytes);
  const red = planesOf(frame, wholeOf(frame)).subarray(0, 4);
  expect(Array.from(red, (value) => Math.round(value * 65_535))).toEqual(SAMPLES);
});

test.each([
  ['alpha', { channels: 4, data: Uint8Array.of(201, 7, 99, 3) }, [201, 7, 99, 255]],
  ['grey and alpha', { channels: 2, data: Uint8Array.of(77, 0) }, [77, 77, 77, 255]],
  [
    'a palette',
    {
      channels: 1,
      data: Uint8Array.of(1),
      palette: [
        [0, 0, 0],
        [5, 6, 7],
      ],
    },
    [5, 6, 7, 255],
  ],
  ['two bits', { channels: 1, depth: 2, data: Uint8Array.of(0b1000_0000) }, [170, 170, 170, 255]],
])('a PNG with %s keeps its colour values', async (_, image, expected) => {
  expect([...(await read(encode({ width: 1, height: 1, ...image }))).rgba]).toEqual(expected);
});

test("an array's floats run to 1, or are whole numbers up to 255", async () => {
  const floats = (most, one) =>
    read(npyFile("'<f4'", [16, 16, 3], pack('f4', Array(768).fill(most).with(400, one))));
  expect([(await floats(0.5, 1.5)).rgba[0], (await floats(40, 255)).rgba[0]]).toEqual([128, 40]);
  await expect(floats(0.5, 3.5)).rejects.toThrow(/reach 3\.5.*from 0 to 1/);
});

test('a header that claims too many pixels is refused', async () => {
  const bytes = Buffer.from(png(scene(4, 4)));
  bytes.writeUInt32BE(50_000, 16);
  bytes.writeUInt32BE(50_000, 20);
  await expect(read(bytes)).rejects.toThrow('over the limit of 110 megapixels');
});

test.each([
  ['PNG', png(scene(9, 7))],
  ['TIFF', tiff16(2, 2, SAMPLES)],
])('a damaged %s gives a whole frame or a clear error', async (_, whole) => {
  const place = fc.nat(whole.length - 1);
  await fc.assert(
    fc.asyncProperty(place, fc.nat(255), fc.option(place, { freq: 2 }), async (at, value, cut) => {
      const bytes = Buffer.from(whole);
      bytes[at] = value;
      const outcome = await read(bytes.subarray(0, cut ?? undefined)).then(
        ({ width, height, rgba }) => (rgba.length === 4 * width * height ? 'whole' : 'partial'),
        (error) => error.message,
      );
      expect(outcome).toMatch(/^whole$|^picture could not be read: (the image|its|a frame|only)/);
    }),
    { numRuns: 300 },
  );
});
