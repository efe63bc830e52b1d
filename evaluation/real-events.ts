/** The Dark, Blown and Blurred tests; docs/systems.md describes them. */
import { join } from 'node:path';
import { CAMERA_GAMMA } from '../src/imaging/exposure';
import { DATA } from '../src/testing/shared-data';
import { scored } from './command';
import { means, percentileOf } from './measures';
import { filesIn, readPicture } from './media';

const SCORED = {
  slider_depth: [2],
  davis346_lab: [1],
  'emlb-demo': [4, 8],
  'hdrev-doorway': [4],
  low_light_model: [0],
};
const SHUTTERS = { slider_depth: 5, 'emlb-demo': 3 };

/** For each test, its recordings and the ways in which it degrades one of their frames. */
const TESTS = {
  Dark: { names: Object.keys(SCORED), waysFor: () => [0.003, 0.001, 0.0003].map((light) => ({ light })) },
  Blown: {
    names: Object.keys(SCORED),
    waysFor: (frame) => [
      { light: (0.9 / Math.max(percentileOf(frame, 0.35), 0.05)) ** CAMERA_GAMMA, photonNoise: 0.1 },
    ],
  },
  Blurred: { names: Object.keys(SHUTTERS), waysFor: (_, name) => [{ light: 0.1, shutter: SHUTTERS[name] }] },
};

async function scoreRecording(test, name, model) {
  const folder = join(DATA, 'recordings/test', name);
  // Frames that are degraded alike are scored in one run.
  const runs = new Map();
  const rows = [];
  for (const frame of SCORED[name]) {
    const original = await readPicture(filesIn(join(folder, 'frames'))[frame]);
    for (const { light, ...others } of TESTS[test].waysFor(original, name)) {
      const way = Object.entries({ stops: Math.log2(light), ...others }).flatMap((each) => [
        '--degrade',
        each.join('='),
      ]);
      const key = way.join();
      if (!runs.has(key))
        runs.set(key, [
          await scored(folder, model, ...way, '--model', 'curve'),
          await scored(folder, model, ...way, '--no-events'),
        ]);
      const [[psnr, curve = psnr], [withoutEvents]] = runs
        .get(key)
        .map((run) => run.rows.filter((row) => row.frame === frame).map((row) => row.psnr));
      rows.push({ psnr, withoutEvents, eventsAdd: psnr - withoutEvents, curve });
    }
  }
  return means(rows);
}

/** Averaged within each recording, and then over them. */
export async function scoreRealEvents(test, model, names = TESTS[test].names) {
  const recordings = {};
  for (const name of names) recordings[name] = await scoreRecording(test, name, model);
  return { ...means(Object.values(recordings)), recordings };
}
