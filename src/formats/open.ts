import type { Task } from '../contract/task';
import { FileError } from './errors';
import { decideExposure } from './exposures';
import { classify, type Entry } from './folders/classify';
import { Drop } from './folders/drop';
import { findScenes, type Scene } from './folders/scenes';
import { assertFileCount } from './limits';
import { isLitter } from './paths';
import type { Recording } from './recording';
import { type Choices, QuestionError, Report } from './report';
import { type SourceBlob, sourceFile } from './source-file';
import { expandArchives } from './zip/expand';

const MOST_SCENES_OFFERED = 12;

export interface Opened {
  recording: Recording;
  report: Report;
  close(): void;
}

function nothingToOpen(entries: Entry[]): Error {
  const culprit = entries.find(({ role }) => role === 'broken') ?? entries.find(({ problem }) => problem);
  const what = entries.length > 0 ? `${entries[0].path} and the files with it hold` : 'That held';
  return culprit?.problem ?? new Error(`${what} no frames, video or events.`);
}

/** The value of the `scene` decision that opens it. */
export function sceneChoice({ label }: Scene): string {
  return `/${label}`;
}

async function openOneOf(scenes: Scene[], report: Report, task: Task): Promise<Recording> {
  if (scenes.length === 1) return scenes[0].open(report, task);
  const options = scenes.map((scene) => ({ value: sceneChoice(scene), label: scene.label }));
  const chosen = report.decide({
    id: 'scene',
    label: 'Scene',
    options: Object.fromEntries(options.map(({ value, label }) => [value, label])),
    inferred: options[0].value,
  });
  try {
    return await scenes[options.findIndex(({ value }) => value === chosen)].open(report, task);
  } catch (error) {
    // One bad file must not put the rest of a data set out of reach.
    if (!(error instanceof FileError)) throw error;
    const others = options.filter(({ value }) => value !== chosen).slice(0, MOST_SCENES_OFFERED);
    throw new QuestionError({
      id: 'scene',
      text: `${error.message} Open another scene instead?`,
      options: others,
    });
  }
}

export async function findScenesIn(
  blobs: SourceBlob[],
  task: Task,
): Promise<{ scenes: Scene[]; entries: Entry[] }> {
  assertFileCount(blobs.length);
  const files = blobs.map(sourceFile).filter(({ path }) => !isLitter(path));
  const entries = await expandArchives(await classify(files, task), task);
  const scenes = await findScenes(new Drop(entries));
  if (scenes.length === 0) throw nothingToOpen(entries);
  return { scenes, entries };
}

/** Turns whatever was dropped into one recording. The report says what was inferred on the way. */
export async function openFiles(blobs: SourceBlob[], choices: Choices, task: Task): Promise<Opened> {
  const { scenes, entries } = await findScenesIn(blobs, task);
  const report = new Report(choices);
  const recording = decideExposure(await openOneOf(scenes, report, task), report);
  for (const { role, problem } of entries) if (role === 'broken' && problem) report.note(problem.message);
  return { recording, report, close: () => recording.close?.() };
}
