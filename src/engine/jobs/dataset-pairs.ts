/** The pairs of input and reference in a drop, each opened in turn. */

import type { JobUpdate, Scope } from '../../contract/jobs';
import { isCancellation, messageOf, type Task } from '../../contract/task';
import { decideExposure } from '../../formats/exposures';
import type { Scene } from '../../formats/folders/scenes';
import { sceneChoice } from '../../formats/open';
import type { Recording } from '../../formats/recording';
import { type Choices, Report } from '../../formats/report';
import type { OpenRecording } from '../open-recording';
import { waitForAllFrames } from '../timeline';

export interface DatasetPair {
  label: string;
  choices?: Choices;
  names: string[];
  see: Recording['see'];
  hasReference: boolean;
  /** Close what it gives. */
  open(): Promise<Pick<Recording, 'close'> & { recording: Recording }>;
}

/** A recording that is open already, and stays so. */
export async function pairOf(recording: Recording, task: Task): Promise<DatasetPair> {
  await waitForAllFrames(recording, task);
  const { name, frames, see, reference } = recording;
  return {
    label: name,
    names: Array.from({ length: frames.count }, (_, index) => frames.name(index)),
    see,
    hasReference: reference !== undefined,
    open: () => Promise.resolve({ recording }),
  };
}

async function pairsOfScene(scene: Scene, choices: Choices, task: Task): Promise<DatasetPair[]> {
  const report = new Report(choices);
  const recording = await scene.open(report, task);
  try {
    if (!recording.reference && !recording.prompts) return [];
    const open = async (): ReturnType<DatasetPair['open']> => {
      const again = new Report(choices);
      const opened = decideExposure(await scene.open(again, task), again);
      return { recording: opened, close: () => opened.close?.() };
    };
    const label = scene.label + (recording.see ? ` to ${recording.see.reference}` : '');
    const pairs: DatasetPair[] = [{ ...(await pairOf(recording, task)), label, choices, open }];
    // SEE-600K pairs a recording with every normal one of its group.
    const references = report.decisions.find(({ id }) => id === 'seeReference');
    for (const { value } of (choices.seeReference ? undefined : references?.options) ?? []) {
      if (value && value !== references?.value)
        pairs.push(...(await pairsOfScene(scene, { ...choices, seeReference: value }, task)));
    }
    return pairs;
  } finally {
    recording.close?.();
  }
}

/** A scene that cannot be used is reported, never passed over in silence. */
export async function* listPairs(
  { source, recording, opened }: OpenRecording,
  scope: Scope,
  task: Task,
): AsyncGenerator<JobUpdate, DatasetPair[], void> {
  if (scope === 'recording' || !('files' in source) || !opened.scenes) return [await pairOf(recording, task)];
  const onScreen = opened.report.decisions.find(({ id }) => id === 'scene')?.value;
  const pairs: DatasetPair[] = [];
  for await (const scene of opened.scenes(task)) {
    const choice = sceneChoice(scene);
    const corrections = onScreen === undefined || choice === onScreen ? opened.report.choices : {};
    const { seeReference: _, ...choices }: Choices = { ...corrections, scene: choice };
    try {
      const found = await pairsOfScene(scene, choices, task);
      pairs.push(...found);
      yield found.length > 0 || scene.isSecondary ? {} : { skipped: `${scene.label} has no reference.` };
    } catch (error) {
      if (isCancellation(error)) throw error;
      yield { skipped: `${scene.label}: ${messageOf(error)}` };
    }
  }
  return pairs;
}
