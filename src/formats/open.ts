import type { Task } from '../tasks/task';
import { classify, type Entry } from './folders/classify';
import { Drop } from './folders/drop';
import { findScenes, type Scene } from './folders/scenes';
import { assertFileCount } from './limits';
import { isLitter } from './paths';
import type { Recording } from './recording';
import { type Choices, Report } from './report';
import { type SourceBlob, sourceFile } from './source-file';
import { expandArchives } from './zip/expand';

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

function chooseScene(scenes: Scene[], report: Report): Scene {
  if (scenes.length === 1) return scenes[0];
  const options = Object.fromEntries(scenes.map(({ label }) => [`/${label}`, label]));
  const chosen = report.decide({ id: 'scene', label: 'Scene', options, inferred: `/${scenes[0].label}` });
  return scenes.find(({ label }) => `/${label}` === chosen) ?? scenes[0];
}

/** Turns whatever was dropped into one recording. The report says what was inferred on the way. */
export async function openFiles(blobs: SourceBlob[], choices: Choices, task: Task): Promise<Opened> {
  assertFileCount(blobs.length);
  const files = blobs.map(sourceFile).filter(({ path }) => !isLitter(path));
  const entries = await expandArchives(await classify(files, task), task);
  const scenes = await findScenes(new Drop(entries));
  if (scenes.length === 0) throw nothingToOpen(entries);
  const report = new Report(choices);
  const recording = await chooseScene(scenes, report).open(report, task);
  for (const { role, problem } of entries) if (role === 'broken' && problem) report.note(problem.message);
  return { recording, report, close: () => recording.close?.() };
}
