/** A picture of a results folder, in the place of a model's output. */
import type { OutputSummary } from '../contract/messages';
import { readImage } from '../formats/image/reader';
import type { Recording } from '../formats/recording';
import { namesOfFrame, type ResultSet } from '../formats/results/result-set';
import type { SourceFile } from '../formats/source-file';
import { describeSize, meanOf, planesOf, sameSize, wholeOf } from '../imaging/frame';
import type { Manifest } from '../models/manifest';
import { recipeOf } from '../models/recipe';
import type { FrameInput } from './frame-input';
import type { Result } from './restorer';

export function savedFile(results: ResultSet, recording: Recording, frame: number): SourceFile {
  const file = results.find(recording, namesOfFrame(recording, frame));
  if (!file) throw new Error(`${results.name} has no picture for ${recording.frames.name(frame)}.`);
  return file;
}

/** Neither B nor a recipe touches it. */
export async function savedResult(
  results: ResultSet,
  manifest: Manifest,
  recording: Recording,
  input: FrameInput,
): Promise<Result> {
  if (!input.frame) throw new Error('Results belong to frames, and this recording holds events alone.');
  const file = savedFile(results, recording, input.summary.frame);
  const picture = await readImage(file);
  if (!sameSize(picture, input.summary))
    throw new Error(
      `${file.path} is ${describeSize(picture)}, but its frame is shown at ${describeSize(input.summary)}. Results are never resized.`,
    );
  const summary: OutputSummary = {
    model: manifest.id,
    file: file.path,
    brightness: meanOf(picture),
    fromReference: false,
    usedEvents: false,
    recipe: recipeOf(manifest, {}),
    isPreview: false,
    frames: 1,
    passes: 0,
  };
  const output = {
    planes: () => Promise.resolve(planesOf(picture, wholeOf(picture))),
    draw: () => picture,
    read: () => Promise.resolve(picture),
  };
  return { input, summary, output };
}
