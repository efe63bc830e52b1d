import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isCutShort } from './cut';
import { frameOfPlanes } from './pixels';

function pixelOf(format, [y, u, v], coding) {
  const values = (format.endsWith('P10') ? Uint16Array : Uint8Array).of(y, u, v);
  const layout = [0, 1, 2].map((plane) => ({ offset: plane * values.BYTES_PER_ELEMENT, stride: 2 }));
  const planes = { format, layout, bytes: new Uint8Array(values.buffer), width: 1, height: 1 };
  return [...frameOfPlanes(planes, coding).rgba.subarray(0, 3)];
}

// The standards' own values for pure red.
test.each([
  ['I420', [81, 90, 240], {}, [254, 0, 0]],
  ['NV12', [63, 102, 240], { matrix: 'bt709' }, [255, 1, 0]],
  ['I444', [76, 85, 255], { matrix: 'bt470bg', fullRange: true }, [254, 0, 0]],
  ['I420P10', [294, 387, 960], { matrix: 'bt2020-ncl' }, [255, 0, 0]],
  ['I444', [2, 3, 1], { matrix: 'rgb' }, [1, 2, 3]],
])('%s %j with %j', (format, planes, coding, expected) => {
  expect(pixelOf(format, planes, coding)).toEqual(expected);
});

test.each(['clip.mp4', 'clip.webm', 'turned.mov'])('%s is cut short only when it is', async (name) => {
  const whole = readFileSync(`e2e/fixtures/${name}`);
  expect(await isCutShort(new Blob([whole]))).toBe(false);
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 500 }), async (missing) => {
      expect(await isCutShort(new Blob([whole.subarray(0, -missing)]))).toBe(true);
    }),
  );
});

test.each(['clip.mp4', 'clip.webm'])('the search for a cut ends in a corrupted %s', async (name) => {
  const whole = readFileSync(`e2e/fixtures/${name}`);
  const changes = fc.array(fc.tuple(fc.nat(63), fc.nat(255)), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(changes, fc.nat(whole.length), async (changed, length) => {
      const bytes = Buffer.from(whole);
      for (const [at, value] of changed) bytes[at] = value;
      expect(await isCutShort(new Blob([bytes.subarray(0, length)]))).toBeTypeOf('boolean');
    }),
  );
});
