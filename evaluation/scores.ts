/** A model's scores on each kind of test set. */
import { restored, scored } from './command';
import { chromaOf, mean, means } from './measures';
import { filesIn, readPicture } from './media';
import { kodakSet, pairSet, videoSet } from './sets';

const STILLS = ['--choose', 'kind=stills'];
const SEQUENCES = ['--choose', 'kind=sequence'];
/** The eight that are scored, with the three on each side that a model may read. */
const MIDDLE_FRAMES = 14;

const figuresOf = ({ frames, psnr, ssim, parameters, rows }) => ({
  pictures: frames,
  psnr,
  ssim,
  parameters,
  passes: rows[0].passes,
});

export async function scorePairs(name, model, choice) {
  return figuresOf(await scored(await pairSet(name, choice), model, ...STILLS));
}

export async function chromaOfPairs(name, model) {
  const folder = await pairSet(name);
  const references = await Promise.all(filesIn(`${folder}/gt`).map((path) => readPicture(path)));
  const pictures = await restored(folder, model, ...STILLS);
  return { chroma: mean(pictures.map(chromaOf)), referenceChroma: mean(references.map(chromaOf)) };
}

/** `whose` events are the photo's `own`, `another` photo's, or `none`. */
export async function scoreKodak(model, lights, whose) {
  const folder = await kodakSet(lights, whose === 'another' ? whose : 'own');
  const events = whose === 'none' ? ['--no-events'] : [];
  return figuresOf(await scored(folder, model, ...STILLS, '--set', 'sharpen=false', ...events));
}

export async function scoreEveryFourthFrame(model, ...options) {
  return figuresOf(await scored(await videoSet(), model, ...SEQUENCES, '--every', '4', ...options));
}

export async function scoreMiddleFrames(model, ...options) {
  const { rows } = await scored(await videoSet(MIDDLE_FRAMES), model, ...SEQUENCES, ...options);
  const from = (first) => rows.filter(({ frame }) => frame >= first && frame < MIDDLE_FRAMES - 3);
  return {
    ...means(from(3).map(({ psnr }) => ({ psnr }))),
    flicker: mean(from(4).map(({ flicker }) => flicker)),
  };
}
