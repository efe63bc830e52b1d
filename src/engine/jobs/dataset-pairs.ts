/** The pairs of input and reference in a drop, each opened in turn. */

import type { JobUpdate, Scope } from '../../contract/jobs';
import { isCancellation, messageOf, type Task } from '../../contract/task';
import type { Scene } from '../../formats/folders/scenes';
import { findScenesIn, sceneChoice } from '../../formats/open';
import type { Recording } from '../../formats/recording';
import { type Choices, Report } from '../../formats/report';
import type { OpenRecording } from '../../worker/queue';

export interface DatasetPair {
  label: string;
  choices?: Choices;
  names: string[];
  see: Recording['see'];
  /** Close what it gives. */
  open(): Promise<Pick<Recording, 'close'> & { recording: Recording }>;
}

async function describe(recording: Recording, task: Task): Promise<Pick<DatasetPair, 'names' | 'see'>> {
  if (recording.index?.findsFrames) await recording.index.until(() => false, task);
  const { frames, see } = recording;
  return { see, names: Array.from({ length: frames.count }, (_, index) => frames.name(index)) };
}

async function pairsOfScene(scene: Scene, choices: Choices, task: Task): Promise<DatasetPair[]> {
  const report = new Report(choices);
  const recording = await scene.open(report, task);
  try {
    if (!recording.reference && !recording.prompts) return [];
    const open = async (): ReturnType<DatasetPair['open']> => {
      const opened = await scene.open(new Report(choices), task);
      return { recording: opened, close: () => opened.close?.() };
    };
    const label = scene.label + (recording.see ? ` to ${recording.see.reference}` : '');
    const takes: DatasetPair[] = [{ label, choices, open, ...(await describe(recording, task)) }];
    // SEE-600K pairs a recording with every normal one of its group.
    const references = report.decisions.find(({ id }) => id === 'seeReference');
    for (const { value } of (choices.seeReference ? undefined : references?.options) ?? []) {
      if (value && value !== references?.value)
        takes.push(...(await pairsOfScene(scene, { ...choices, seeReference: value }, task)));
    }
    return takes;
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
  if (scope === 'recording' || !('files' in source)) {
    return [
      {
        label: recording.name,
        open: () => Promise.resolve({ recording }),
        ...(await describe(recording, task)),
      },
    ];
  }
  const { scenes } = await findScenesIn(source.files, task);
  const onScreen = opened.report.decisions.find(({ id }) => id === 'scene')?.value;
  const takes: DatasetPair[] = [];
  for (const scene of scenes) {
    const choice = sceneChoice(scene);
    const corrections = scenes.length === 1 || choice === onScreen ? source.choices : {};
    const { seeReference: _, ...choices }: Choices = { ...corrections, scene: choice };
    try {
      const found = await pairsOfScene(scene, choices, task);
      takes.push(...found);
      yield found.length > 0 || scene.isSecondary ? {} : { skipped: `${scene.label} has no reference.` };
    } catch (error) {
      if (isCancellation(error)) throw error;
      yield { skipped: `${scene.label}: ${messageOf(error)}` };
    }
  }
  return takes;
}
