import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { paint } from './synthetic';

const [WIDTH, HEIGHT] = [29, 21];

/** Five frames, and the grids that the trainer makes for the first and the third. */
export function colourCase() {
  const rgb = readFileSync('e2e/fixtures/colour-frames.rgb');
  const frames = [0, 1, 2, 3, 4].map((frame) =>
    paint(WIDTH, HEIGHT, (x, y) => rgb.subarray(3 * ((frame * HEIGHT + y) * WIDTH + x)).subarray(0, 3)),
  );
  const grids = new Float32Array(
    Uint8Array.from(gunzipSync(readFileSync('e2e/fixtures/colour-grids.f32.gz'))).buffer,
  );
  return { frames, grids: { 0: grids.subarray(0, grids.length / 2), 2: grids.subarray(grids.length / 2) } };
}
