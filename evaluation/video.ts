/** Vid4 darkened, with the events that the app synthesises. */
import { cachedFrames } from '../src/formats/frame-cache';
import { blockErrors, flickerBetween } from '../src/metrics/flicker';
import { pixelScores } from '../src/metrics/scores';
import { recordingOf, restore } from './engine';
import { mean } from './measures';
import { filesIn, imagePath, readClip } from './media';
import { DARKENED, darkened } from './photos';

export const middleEight = (count) => Array.from({ length: 8 }, (_, step) => (count >> 1) - 4 + step);
export const everyFourth = (count) => Array.from({ length: Math.ceil(count / 4) }, (_, step) => 4 * step);

let clips;

export async function scoreVideo(settings, framesOf = middleEight) {
  clips ??= filesIn(imagePath('clips/vid4')).map(readClip);
  const [psnrs, flickers] = [[], []];
  for (const [number, clip] of clips.entries()) {
    for (const light of DARKENED) {
      const recording = recordingOf(
        clip.length,
        (frame) => darkened(clip[frame], light, 1000 * number + frame),
        clip,
      );
      recording.frames = cachedFrames(recording.frames);
      let earlier;
      for (const frame of framesOf(clip.length)) {
        const { picture, reference } = await restore(recording, { ...settings, frame });
        const errors = blockErrors(picture, reference);
        psnrs.push(pixelScores(picture, reference).psnr);
        if (earlier) flickers.push(flickerBetween(earlier, errors));
        earlier = errors;
      }
    }
  }
  return { psnr: mean(psnrs), flicker: mean(flickers) };
}
