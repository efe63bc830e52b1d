/** The pairs of input and reference in a drop, each opened in turn. */

import type { JobUpdate, Scope } from '../../contract/jobs';
import { isCancellation, messageOf, type Task } from '../../contract/task';
import { decideExposure } from '../../formats/exposures';
import type { Scene } from '../../formats/folders/scenes';
import { sceneChoice } from '../../formats/open';
import { listSome } from '../../formats/paths';
import type { Recording } from '../../formats/recording';
import { type Choices, Report } from '../../formats/report';
import type { Place } from '../../formats/results/result-set';
import type { OpenRecording } from '../open-recording';
import { positionCount, waitForAllFrames } from '../timeline';

export interface DatasetPair extends Place {
  label: string;
  choices?: Choices;
  names: string[];
  /** The frames, or for events alone the slices of time. */
  positions: number;
  /** Undefined without reference frames. */
  referenceNames?: string[];
  isSequence: boolean;
  hasEvents: boolean;
  leftOut?: string[];
  /** Close what it gives. */
  open(): Promise<Pick<Recording, 'close'> & { recording: Recording }>;
}

/** It reports what it leaves out on the way. */
export type PairListing = AsyncGenerator<JobUpdate, DatasetPair[], void>;

/** A recording that is open already, and stays so. */
export async function pairOf(recording: Recording, task: Task): Promise<DatasetPair> {
  await waitForAllFrames(recording, task);
  if (recording.frames.count === 0) await recording.index?.until(() => false, task);
  const { name, path, frames, see, reference, isSequence } = recording;
  const names = Array.from({ length: frames.count }, (_, index) => frames.name(index));
  return {
    label: name,
    name,
    path,
    names,
    positions: positionCount(recording),
    see,
    isSequence,
    hasEvents: recording.events !== undefined,
    referenceNames: reference && names.map((_, index) => reference.name(index)),
    open: () => Promise.resolve({ recording }),
  };
}

export interface Wanted {
  choicesFor(scene: Scene): Choices;
  /** Otherwise a scene counts without one, unless it looks like a reference or a stray picture. */
  needsPrompt: boolean;
  /** Gets what was inferred about each pair. */
  onReport?(label: string, report: Report): void;
  explain?(error: unknown): string;
}

async function pairsOfScene(
  scene: Scene,
  choices: Choices,
  wanted: Wanted,
  task: Task,
): Promise<DatasetPair[]> {
  const report = new Report(choices);
  const recording = await scene.open(report, task);
  try {
    if ((wanted.needsPrompt || scene.isSecondary) && !recording.reference && !recording.prompts) return [];
    const open = async (): ReturnType<DatasetPair['open']> => {
      const again = new Report(choices);
      const opened = decideExposure(await scene.open(again, task), again);
      return { recording: opened, close: () => opened.close?.() };
    };
    const label = scene.label + (recording.see ? ` to ${recording.see.reference}` : '');
    const pairs: DatasetPair[] = [
      { ...(await pairOf(recording, task)), label, choices, leftOut: report.leftOut, open },
    ];
    wanted.onReport?.(label, report);
    // SEE-600K pairs a recording with every normal one of its group.
    const references = report.decisions.find(({ id }) => id === 'seeReference');
    for (const { value } of ('seeReference' in choices ? undefined : references?.options) ?? []) {
      if (value && value !== references?.value)
        pairs.push(...(await pairsOfScene(scene, { ...choices, seeReference: value }, wanted, task)));
    }
    return pairs;
  } finally {
    recording.close?.();
  }
}

/** A scene that cannot be used is reported, never passed over in silence. */
export async function* pairsOfScenes(scenes: AsyncIterable<Scene>, wanted: Wanted, task: Task): PairListing {
  const pairs: DatasetPair[] = [];
  const passedOver: string[] = [];
  for await (const scene of scenes) {
    try {
      const choices = { ...wanted.choicesFor(scene), scene: sceneChoice(scene) };
      const found = await pairsOfScene(scene, choices, wanted, task);
      pairs.push(...found);
      for (const { label, leftOut = [] } of found)
        for (const text of leftOut) yield { skipped: `${label}: ${text}` };
      if (found.length === 0 && scene.isSecondary) passedOver.push(scene.label);
      yield found.length > 0 || scene.isSecondary ? {} : { skipped: `${scene.label} has no reference.` };
    } catch (error) {
      if (isCancellation(error)) throw error;
      const reason = (wanted.explain ?? messageOf)(error);
      yield { skipped: reason.startsWith(scene.label) ? reason : `${scene.label}: ${reason}` };
    }
  }
  if (!wanted.needsPrompt && passedOver.length > 0)
    yield { note: `Taken for references or stray pictures, and not for inputs: ${listSome(passedOver)}.` };
  return pairs;
}

/** The page's corrections hold for the scene on screen alone. */
export async function* listPairs(
  { source, recording, opened }: OpenRecording,
  scope: Scope,
  task: Task,
): PairListing {
  if (scope === 'recording' || !('files' in source) || !opened.scenes) return [await pairOf(recording, task)];
  const onScreen = opened.report.decisions.find(({ id }) => id === 'scene')?.value;
  const { seeReference: _, ...corrections } = opened.report.choices;
  const choicesFor = (scene: Scene): Choices =>
    onScreen === undefined || sceneChoice(scene) === onScreen ? corrections : {};
  return yield* pairsOfScenes(opened.scenes(task), { choicesFor, needsPrompt: true }, task);
}
