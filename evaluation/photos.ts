/** The tests on photos: real pairs, and Kodak24 darkened. */
import { eventsBetween, mergeEvents } from '../src/events/events';
import { simulate } from '../src/events/simulation';
import { expose } from '../src/imaging/exposure';
import { sameSize } from '../src/imaging/frame';
import { pixelScores, score } from '../src/metrics/scores';
import { seededRandom } from '../src/testing/synthetic';
import { recordingOf, restore } from './engine';
import { chromaOf, means } from './measures';
import { filesIn, imagePath, readPicture } from './media';

export const DARKENED = [0.05, 0.01, 0.003];
export const MILDLY_DARKENED = 0.125;
const INTERVAL_US = 40_000;
const SENSOR = {
  pos_thres: 0.25,
  neg_thres: 0.25,
  sigma_thres: 0.025,
  // 0.25 noise events a pixel over the two intervals.
  shot_noise_rate_hz: 0.25 / ((2 * INTERVAL_US) / 1e6),
  leak_rate_hz: 0,
  bayer: true,
};

export const darkened = (frame, light, seed) => expose(frame, { stops: Math.log2(light), noise: 1 }, seed);

/** A sharp frame in the middle of its events, if it has any. */
export async function restorePhoto(model, input, reference, events) {
  const track = events && {
    origin: 'simulated',
    clock: 'shared',
    between: async ({ from, to }) => eventsBetween(events, from, to),
    ofFrame: async (_, kind) =>
      eventsBetween(events, kind === 'after' ? INTERVAL_US : 0, kind === 'before' ? INTERVAL_US : Infinity),
  };
  const recording = recordingOf(1, () => input, [reference], { times: [INTERVAL_US], events: track });
  return (await restore(recording, { model })).picture;
}

/** `inFull` adds SSIM and chroma. */
export async function scorePairs(pairs, model, { scale = 1, inFull = false } = {}) {
  const rows = [];
  for (const paths of pairs) {
    const [input, reference] = await Promise.all(paths.map((path) => readPicture(path, scale)));
    const picture = await restorePhoto(model, input, reference);
    const { psnr, ssim } = (inFull ? score : pixelScores)(picture, reference);
    rows.push({
      psnr,
      ...(inFull && { ssim, chroma: chromaOf(picture), referenceChroma: chromaOf(reference) }),
    });
  }
  return { pictures: rows.length, ...means(rows) };
}

/** A straight shift of 2 to 8 pixels across the window. */
function eventsOfPhoto(photo, seed) {
  const random = seededRandom(seed);
  let half = { x: 0, y: 0 };
  while (Math.hypot(half.x, half.y) < 1 || Math.hypot(half.x, half.y) > 4)
    half = { x: random(9) - 4, y: random(9) - 4 };
  const offsets = [{ x: -half.x, y: -half.y }, { x: 0, y: 0 }, half];
  let memory;
  return mergeEvents(
    [0, 1].map((index) => {
      const range = { from: index * INTERVAL_US, to: (index + 1) * INTERVAL_US };
      const [offsetBefore, offsetAfter] = offsets.slice(index);
      const interval = { index, range, memory, before: photo, after: photo, offsetBefore, offsetAfter };
      const simulated = simulate(interval, { ...SENSOR, dvs_emulator_seed: seed });
      memory = simulated.memory;
      return simulated.events;
    }),
  );
}

let photos;
const simulated = [];

export function kodak() {
  photos ??= Promise.all(filesIn(imagePath('photos/kodak24')).map((path) => readPicture(path)));
  return photos;
}

/** `whose` events are the photo's `own`, `another` photo's of the same size, or `none`. */
export async function scoreKodak(model, lights, whose) {
  const all = await kodak();
  const rows = [];
  for (const [index, photo] of all.entries()) {
    const others = [...all.slice(index + 1), ...all];
    const source = whose === 'another' ? all.indexOf(others.find((other) => sameSize(other, photo))) : index;
    const events = whose === 'none' ? undefined : (simulated[source] ??= eventsOfPhoto(all[source], source));
    for (const light of lights) {
      const picture = await restorePhoto(model, darkened(photo, light, 1000 + index), photo, events);
      rows.push(pixelScores(picture, photo));
    }
  }
  return means(rows).psnr;
}
