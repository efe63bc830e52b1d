/** A picture of a results folder, in the place of a model's output. */
import type { OutputSummary } from '../contract/messages';
import { readImage } from '../formats/image/reader';
import { listSome } from '../formats/paths';
import type { Recording } from '../formats/recording';
import { namesOfFrame, type ResultSet } from '../formats/results/result-set';
import type { SourceFile } from '../formats/source-file';
import { describeSize, type Frame, meanOf, planesOf, sameSize, wholeOf } from '../imaging/frame';
import type { Manifest } from '../models/manifest';
import { recipeOf } from '../models/recipe';
import type { FrameInput } from './frame-input';
import type { Result } from './restorer';

export function savedFile(results: ResultSet, recording: Recording, frame: number): SourceFile {
  const file = results.find(recording, namesOfFrame(recording, frame));
  if (!file) throw new Error(`${results.name} has no picture for ${recording.frames.name(frame)}.`);
  return file;
}

/** In levels, on average. Another decoder changes a picture by less. */
const LARGEST_CHANGE_OF_COPY = 0.5;

function isCopy(picture: Frame, original: Frame | undefined): boolean {
  if (!original || !sameSize(picture, original)) return false;
  let change = 0;
  for (let i = 0; i < picture.rgba.length; i++) change += Math.abs(picture.rgba[i] - original.rgba[i]);
  return change < LARGEST_CHANGE_OF_COPY * 3 * picture.width * picture.height;
}

/** Scripts often save the input or the reference beside their output, and under the plainer name. */
function assertNoCopy(file: SourceFile, picture: Frame, others: SourceFile[], input: FrameInput): void {
  if (others.length === 0) return;
  for (const [role, original] of Object.entries({ input: input.frame, reference: input.reference }))
    if (isCopy(picture, original))
      throw new Error(
        `${file.path} is a copy of the ${role}, so the result may be ${listSome(others.map(({ path }) => path))}. Give a folder that holds only the results.`,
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
