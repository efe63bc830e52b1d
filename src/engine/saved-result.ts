/** A picture of a results folder, in the place of a model's output. */
import type { OutputSummary } from '../contract/messages';
import { readImage } from '../formats/image/reader';
import { listSome } from '../formats/paths';
import type { Recording } from '../formats/recording';
import { namesOfFrame, type ResultSet } from '../formats/results/result-set';
import type { SourceFile } from '../formats/source-file';
import { describeSize, type Frame, meanOf, planesOf, sameSize, wholeOf } from '../imaging/frame';
import { pixelScores } from '../metrics/scores';
import type { Manifest } from '../models/manifest';
import { recipeOf } from '../models/recipe';
import { type FrameInput, scorableReference } from './frame-input';
import type { Result } from './restorer';

export function savedFile(results: ResultSet, recording: Recording, frame: number): SourceFile {
  const file = results.find(recording, namesOfFrame(recording, frame));
  if (!file) throw new Error(`${results.name} has no picture for ${recording.frames.name(frame)}.`);
  return file;
}

/** Another decoder changes a picture by less than this, on average. */
const LARGEST_CHANGE_OF_COPY = 0.5 / 255;
/** A picture that has come less than this share of the way to the reference is the input, saved with loss. */
const LEAST_RESTORATION = 0.05;

/** Scripts often save the input or the reference beside their output, and under the plainer name. */
function assertNoCopy(file: SourceFile, picture: Frame, others: SourceFile[], input: FrameInput): void {
  const [frame, reference] = [input.frame, scorableReference(input)];
  if (others.length === 0 || !frame) return;
  const way = reference ? pixelScores(frame, reference).l1 : 0;
  const isInput = pixelScores(picture, frame).l1 < Math.max(LARGEST_CHANGE_OF_COPY, LEAST_RESTORATION * way);
  if (isInput || (reference && pixelScores(picture, reference).l1 < LARGEST_CHANGE_OF_COPY))
    throw new Error(
      `${file.path} is a copy of the ${isInput ? 'input' : 'reference'}, so the result may be ${listSome(others.map(({ path }) => path))}. Give a folder that holds only the results.`,
    );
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
  const names = namesOfFrame(recording, input.summary.frame);
  assertNoCopy(file, picture, results.alternativesTo(file, recording, names), input);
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
