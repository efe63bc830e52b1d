/** The Dark, Blown and Blurred tests; docs/systems.md describes them. */
import { CAMERA_GAMMA } from '../src/imaging/exposure';
import { pixelScores } from '../src/metrics/scores';
import { degraded, openRecording, restore } from './engine';
import { means, percentileOf } from './measures';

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
  const original = await openRecording(`test/${name}`);
  const rows = [];
  for (const frame of SCORED[name]) {
    for (const way of TESTS[test].waysFor(await original.frames.read(frame), name)) {
      const recording = await degraded(original, way);
      const psnrOf = async (changes) => {
        const { picture, reference } = await restore(recording, { model, frame, ...changes });
        return pixelScores(picture, reference).psnr;
      };
      const [psnr, withoutEvents] = [await psnrOf(), await psnrOf({ useEvents: false })];
      rows.push({
        psnr,
        withoutEvents,
        eventsAdd: psnr - withoutEvents,
        curve: await psnrOf({ model: 'curve' }),
      });
    }
  }
  original.close?.();
  return means(rows);
}

/** Averaged within each recording, and then over them. */
export async function scoreRealEvents(test, model, names = TESTS[test].names) {
  const recordings = {};
  for (const name of names) recordings[name] = await scoreRecording(test, name, model);
  return { ...means(Object.values(recordings)), recordings };
}
