import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { aedat2, aedat2Readout, aedat4 } from '../testing/aedat-files';
import { mat, npy, npyFile, text, zip } from '../testing/array-files';
import { bag, packetBag } from '../testing/bag-files';
import { join, pack } from '../testing/bytes';
import { drop, readRows } from '../testing/drops';
import { EVENT_WRITERS } from '../testing/event-writers';
import { dat, evt2, evt3, rawHeader } from '../testing/prophesee-files';
import { EPOCH_US, randomRows } from '../testing/synthetic';

const recordings = fc
  .record({ count: fc.integer({ min: 20, max: 400 }), seed: fc.nat(), start: fc.nat(10_000_000) })
  .map(({ count, ...options }) => randomRows(count, options));
const shifted = (rows, by) => rows.map(([t, ...rest]) => [t + by, ...rest]);

/** Any failure has to be a sentence about the file, and not an accident of the code. */
async function rowsOrClearError(bytes) {
  try {
    return await readRows(bytes, 'broken.npz');
  } catch (error) {
    expect(error.message).toContain('broken.npz');
    expect(error.message).not.toMatch(
      /undefined|Cannot read|is not a function|not iterable|allocation|out of range|Evlux itself/i,
    );
    return [];
  }
}

describe.each(Object.entries(EVENT_WRITERS))('%s', (_, write) => {
  const rows = randomRows(300);
  const whole = join(write(rows));

  test('round-trips, under any file name', async () => {
    await fc.assert(
      fc.asyncProperty(recordings, async (written) => {
        expect(await readRows(write(written))).toEqual(written);
      }),
      { numRuns: 15 },
    );
  });

  test('cut anywhere, gives the events before the cut or a clear error', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(whole.length), async (length) => {
        const kept = await rowsOrClearError(whole.subarray(0, length));
        expect(kept).toEqual(rows.slice(0, kept.length));
      }),
    );
  });

  test('corrupted, gives sorted events or a clear error', async () => {
    const place = fc.oneof(fc.nat(Math.min(whole.length - 1, 400)), fc.nat(whole.length - 1));
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 6 }),
        async (changes) => {
          const bytes = Buffer.from(whole);
          for (const [at, value] of changes) bytes[at] = value;
          const times = (await rowsOrClearError(bytes)).map(([t]) => t);
          expect(times).toEqual(times.toSorted((a, b) => a - b));
        },
      ),
    );
  });
});

describe('clocks', () => {
  test.each([
    ['EVT 3.0', evt3, 2 ** 24],
    ['EVT 2.0', evt2, 2 ** 34],
    ['DAT', dat, 2 ** 32],
    ['AEDAT 2.0', aedat2, 2 ** 32],
  ])('%s runs on across a wrap, in a file of several blocks', async (_, write, period) => {
    const rows = randomRows(90_000, { start: period - 300_000, gap: 10 });
    const { rows: read } = await drop({ 'wrap.bin': write(rows) });
    expect(await read()).toEqual(rows);
  });

  test('EVT 3.0 does not carry when the low time falls, nor turn back when the high time repeats', async () => {
    const words = [0x8001, 0x6100, 0x2001, 0x8001, 0x2002, 0x60ff, 0x2003];
    const times = (await readRows(join(rawHeader('EVT3'), pack('u2', words)))).map(([t, x]) => [t, x]);
    expect(times).toEqual([
      [4096 + 255, 3],
      [4096 + 256, 1],
      [4096 + 256, 2],
    ]);
  });

  test.each(['AEDAT 4', 'ROS bag', 'npy', 'npy, structured', 'MAT', 'text', 'CSV'])(
    '%s keeps 16-digit times exact',
    async (format) => {
      const rows = randomRows(200, { start: EPOCH_US });
      expect(await readRows(EVENT_WRITERS[format](rows))).toEqual(rows);
    },
  );

  test('slightly unsorted times are sorted, across packets too', async () => {
    const rows = randomRows(400).map(([, ...rest], i) => [1000 + 10 * i, ...rest]);
    const unsorted = rows.map((_, i) => rows[i === 0 || i === 399 ? i : ((i - 1) ^ 1) + 1]);
    expect(await readRows(aedat4(unsorted))).toEqual(rows);
    expect(await readRows(text(unsorted))).toEqual(rows);
  });

  test('a range includes its start and not its end', async () => {
    const rows = randomRows(500);
    const { rows: read } = await drop({ 'a.aedat4': aedat4(rows) });
    await fc.assert(
      fc.asyncProperty(fc.nat(499), fc.nat(499), async (a, b) => {
        const [from, to] = [rows[a][0], rows[b][0]];
        expect(await read({ from, to })).toEqual(rows.filter(([t]) => t >= from && t < to));
      }),
    );
  });
});

describe('a recording cut off', () => {
  const rows = randomRows(300);
  test.each([
    ['AEDAT 4', 200],
    ['AEDAT 4, LZ4', 200],
    ['ROS bag', 250],
    ['ROS bag, LZ4', 200],
    ['DAT', 299],
    ['npy', 299],
    ['text', 299],
  ])('%s keeps all that is whole, and says so', async (format, count) => {
    const opened = await drop({ cut: join(EVENT_WRITERS[format](rows)).subarray(0, -3) });
    expect(await opened.rows()).toEqual(rows.slice(0, count));
    expect(opened.notes()).toContain('cut is cut short');
  });
});

describe('frames within a recording', () => {
  const rows = randomRows(100);
  const pixelsOf = (...values) =>
    Array(64 * 48)
      .fill(values)
      .flat();
  const firstPixel = async (file) => [
    ...(await (await drop({ file })).recording.frames.read(0)).rgba.subarray(0, 4),
  ];

  test.each([
    ['grey', 0, pack('u1', pixelsOf(90)), [90, 90, 90, 255]],
    ['BGR', 16, pack('u1', pixelsOf(10, 20, 30)), [30, 20, 10, 255]],
    ['BGRA', 24, pack('u1', pixelsOf(10, 20, 30, 0)), [30, 20, 10, 255]],
    ['16-bit grey', 2, pack('u2', pixelsOf(257 * 77)), [77, 77, 77, 255]],
    ['16-bit BGR', 18, pack('u2', pixelsOf(257, 514, 771)), [3, 2, 1, 255]],
  ])('AEDAT 4, %s', async (_, type, pixels, expected) => {
    expect(await firstPixel(aedat4(rows, { frames: [{ time: 2000, type, pixels }] }))).toEqual(expected);
  });

  const mosaic = Array.from({ length: 64 * 48 }, (_, i) => [200, 100, 50][(i & 1) + ((i >> 6) & 1)]);
  test.each([
    ['mono8', pack('u1', pixelsOf(90)), [90, 90, 90, 255]],
    ['bgr8', pack('u1', pixelsOf(10, 20, 30)), [30, 20, 10, 255]],
    ['rgb8', pack('u1', pixelsOf(10, 20, 30)), [10, 20, 30, 255]],
    ['mono16', pack('u2', pixelsOf(257 * 77)), [77, 77, 77, 255]],
    ['bayer_rggb8', pack('u1', mosaic), [200, 100, 50, 255]],
  ])('ROS bag, %s', async (encoding, pixels, expected) => {
    expect(await firstPixel(bag(rows, { images: [{ time: 2000, encoding, pixels }] }))).toEqual(expected);
  });

  test('AEDAT 2.0 gives whole readouts as frames, and skips one that began before the file', async () => {
    const readout = (time) => aedat2Readout(time, (x, y) => (x < 10 && y < 5 ? 1023 : 0));
    const { recording, rows: read } = await drop({
      file: join(aedat2(rows), readout(5000).subarray(80_000), readout(6000), readout(7000)),
    });
    expect(recording.times).toEqual([6000, 7000]);
    const { rgba } = await recording.frames.read(1);
    expect([rgba[0], rgba[4 * 10], rgba[4 * 240 * 5]]).toEqual([255, 0, 0]);
    expect(await read()).toEqual(rows);
  });

  test("a frame's window runs from the previous frame to the next", async () => {
    const frames = [1500, 2000, 2500].map((time) => ({
      time: time + EPOCH_US,
      type: 0,
      pixels: pack('u1', pixelsOf(9)),
    }));
    const { rowsOfFrame } = await drop({ file: aedat4(shifted(rows, EPOCH_US), { frames }) });
    expect(await rowsOfFrame(1)).toEqual(
      shifted(
        rows.filter(([t]) => t >= 1500 && t < 2500),
        EPOCH_US,
      ),
    );
  });
});

describe('refusals name the file, the cause and the next step', () => {
  const rows = randomRows(30);
  test.each([
    ['a.aedat4', '', /empty.*download/],
    ['a.raw', 'version https://git-lfs.github.com/spec/v1\n', /Git LFS pointer.*git lfs pull/],
    ['a.aedat', '#!AER-DAT3.1\r\n', /AEDAT 3\.1.*Convert/],
    ['a.es', 'Event Stream\x02\0\0\x01', /\.es.*Convert/],
    ['a.avi', 'RIFF\0\0\0\0AVI LIST', /AVI.*ffmpeg/],
    ['a.raw', rawHeader('EVT4'), /EVT4.*Convert/],
    ['a.bag', bag(rows, { compression: 'bz2' }), /bz2.*rosbag decompress/],
    ['a.bag', packetBag(rows, 'mono'), /EventPacket.*Convert/],
    ['a.npy', npyFile("'|O'", [3], ''), /pickled.*Save/],
    ['a.npy', npyFile("'<f4'", [3, 48, 64], ''), /shape \(3, 48, 64\).*N × 4/],
    ['a.npz', zip({ 'image.npy': npy([[1, 2]]) }), /image \(1, 2\)/],
    ['a.mat', mat([[1, 2]]), /events \(1 × 2\)/],
    ['a.zip', 'PK\x03\x04 and no more', /unfinished download/],
    ['a.png', 'not a picture', /not an image/],
    ['a.txt', 'Dear reader', /no rows of time/],
  ])('%s, case %#', async (path, data, message) => {
    const failure = drop({ [path]: join(data) });
    await expect(failure).rejects.toThrow(`${path} could not be read`);
    await expect(failure).rejects.toThrow(message);
  });
});

describe('a header that lies', () => {
  test('about its rows gives the rows that are there', async () => {
    const rows = randomRows(30);
    expect(await readRows(npyFile("'<i8'", [10 ** 12, 4], pack('i8', rows.flat())))).toEqual(rows);
  });

  test('about its sensor or its frames is refused', async () => {
    await expect(readRows(rawHeader('EVT3', 'height=90000;width=90000'))).rejects.toThrow('over the limit');
    const frames = [{ time: 1, type: 0, pixels: Buffer.alloc(9), width: 30_000, height: 30_000 }];
    await expect(readRows(aedat4([], { frames }))).rejects.toThrow('over the limit');
  });

  test("about a member's unpacked size is refused", async () => {
    const archive = Buffer.from(zip({ 'arr_0.npy': npy(randomRows(30)) }));
    archive.writeUInt32LE(2 ** 31, archive.indexOf('PK\x01\x02', 0, 'latin1') + 24);
    await expect(readRows(archive, 'a.npz')).rejects.toThrow('over the limit');
  });
});
