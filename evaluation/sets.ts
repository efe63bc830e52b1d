/** The test sets as folders that the command opens. They are other people's data, so they lie outside the repository. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, extname, join } from 'node:path';
import { mergeEvents } from '../src/events/events';
import { simulate } from '../src/events/simulation';
import { encodePng } from '../src/formats/image/writer';
import { eventsNpy } from '../src/formats/npy/writer';
import { expose } from '../src/imaging/exposure';
import { sameSize } from '../src/imaging/frame';
import { seededRandom } from '../src/testing/synthetic';
import { greyOf } from './measures';
import { filesIn, imagePath, PAIRS, readClip, readPicture } from './media';

export const DARKENED = [0.05, 0.01, 0.003];
export const MILDLY_DARKENED = [0.125];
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
const SOURCES = ['evaluation/sets.ts', 'src/events/simulation.ts', 'src/imaging/exposure.ts'];
const digest = createHash('sha256').update(SOURCES.map((path) => readFileSync(path)).join());
const ROOT = join(tmpdir(), `evlux-sets-${digest.digest('hex').slice(0, 12)}`);

/** Made once. `put` takes bytes, a frame, or the path of a file or folder to link to. */
async function set(name, fill) {
  const folder = join(ROOT, name.replaceAll(' ', '-'));
  if (existsSync(folder)) return folder;
  const partial = `${folder}.${process.pid}`;
  await fill((path, content) => {
    mkdirSync(dirname(join(partial, path)), { recursive: true });
    if (typeof content === 'string') symlinkSync(content, join(partial, path));
    else writeFileSync(join(partial, path), content.rgba ? encodePng(content) : content);
  });
  if (existsSync(folder)) rmSync(partial, { recursive: true });
  else renameSync(partial, folder);
  return folder;
}

const numbered = (index) => String(index).padStart(4, '0');
const darkened = (frame, light, seed) => expose(frame, { stops: Math.log2(light), noise: 1 }, seed);

/** A scale is applied by Lanczos. `places` picks some of the pairs. */
export function pairSet(name, { scale = 1, places } = {}) {
  return set(`${name} ${scale} ${places?.join('-') ?? 'all'}`, async (put) => {
    const all = PAIRS[name]();
    for (const [index, pair] of (places?.map((place) => all.at(place)) ?? all).entries()) {
      for (const [side, path] of pair.entries()) {
        const stem = `${side ? 'gt' : 'input'}/${numbered(index)}`;
        if (scale === 1) put(stem + extname(path), path);
        else put(`${stem}.png`, await readPicture(path, scale));
      }
    }
  });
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

const kodakPaths = () => filesIn(imagePath('photos/kodak24'));
const kodak = () => Promise.all(kodakPaths().map((path) => readPicture(path)));

/** `whose` events are the photo's `own`, or `another` photo's of the same size. Score it without sharpening. */
export async function kodakSet(lights, whose = 'own') {
  const events = await set('kodak events', async (put) => {
    for (const [index, photo] of (await kodak()).entries())
      put(`${index}.npy`, new Uint8Array(await eventsNpy(eventsOfPhoto(photo, index)).arrayBuffer()));
  });
  return set(`kodak ${lights.join(' ')} ${whose}`, async (put) => {
    const all = await kodak();
    for (const [index, photo] of all.entries()) {
      const other = [...all.slice(index + 1), ...all].find((each) => sameSize(each, photo));
      const [name, source] = [numbered(index), whose === 'another' ? all.indexOf(other) : index];
      for (const light of lights) {
        put(`${light}/input/${name}.png`, darkened(photo, light, 1000 + index));
        put(`${light}/input/${name}.npy`, join(events, `${source}.npy`));
        put(`${light}/gt/${name}${extname(kodakPaths()[index])}`, kodakPaths()[index]);
      }
    }
  });
}

export function untouchedKodakSet() {
  return set('kodak untouched', (put) => {
    for (const side of ['input', 'gt']) put(side, imagePath('photos/kodak24'));
  });
}

export function greyKodakSet() {
  return set('kodak grey', async (put) => {
    for (const [index, grey] of (await kodak()).map(greyOf).entries()) {
      put(`input/${numbered(index)}.png`, darkened(grey, DARKENED[index % 3], index));
      put(`gt/${numbered(index)}.png`, grey);
    }
  });
}

/** Darkened Vid4: whole, or so many frames of each clip's middle. */
export function videoSet(middle = Infinity) {
  return set(`vid4 ${middle}`, (put) => {
    for (const [number, clip] of filesIn(imagePath('clips/vid4')).map(readClip).entries()) {
      const first = Math.max((clip.length >> 1) - middle / 2, 0);
      for (let frame = first; frame < Math.min(first + middle, clip.length); frame++) {
        const reference = encodePng(clip[frame]);
        for (const light of DARKENED) {
          put(
            `${number}-${light}/input/${numbered(frame)}.png`,
            darkened(clip[frame], light, 1000 * number + frame),
          );
          put(`${number}-${light}/gt/${numbered(frame)}.png`, reference);
        }
      }
    }
  });
}

/** A clip's five middle frames. */
export function clipSet(path) {
  return set(basename(path, '.mp4'), (put) => {
    const clip = readClip(path);
    for (let step = 0; step < 5; step++) put(`${numbered(step)}.png`, clip[(clip.length >> 1) - 2 + step]);
  });
}
