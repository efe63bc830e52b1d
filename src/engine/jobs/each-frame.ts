import type { RestoreSettings } from '../../contract/settings';
import type { Task } from '../../contract/task';
import type { Recording } from '../../formats/recording';
import type { Engine } from '../engine';
import { Restorer, type Result } from '../restorer';
import type { DatasetPair } from './dataset-pairs';

export interface JobFrame<Part> {
  part: Part;
  recording: Recording;
  frame: number;
  /** The share of the job that is done with this frame. */
  fraction: number;
  /** A result for each of the settings. They last until the next frame is restored. */
  restore: () => Promise<Result[]>;
}

/** Whether a run takes a frame, given its place among the `count` frames of the whole job. */
export type FrameChoice<Part = { pair: DatasetPair }> = (
  part: Part,
  frame: number,
  place: number,
  count: number,
) => boolean;

export function frameCount(parts: { frames: number[] }[]): number {
  return parts.reduce((count, { frames }) => count + frames.length, 0);
}

export function narrowed<Part extends { frames: number[] }>(
  parts: Part[],
  choose: FrameChoice<Part>,
): Part[] {
  const count = frameCount(parts);
  let place = 0;
  return parts.map((part) => ({
    ...part,
    frames: part.frames.filter((frame) => choose(part, frame, place++, count)),
  }));
}

/** The loop of every job over many frames. Each pair is open only while its frames are visited. */
export async function* eachFrame<Part extends { pair: DatasetPair; frames: number[] }>(
  { graphs, library }: Engine,
  parts: Part[],
  settings: RestoreSettings[],
  task: Task,
): AsyncGenerator<JobFrame<Part>, void, void> {
  const total = frameCount(parts);
  let done = 0;
  for (const part of parts.filter(({ frames }) => frames.length > 0)) {
    const { recording, close } = await part.pair.open();
    const restorers = settings.map(() => new Restorer(graphs, library));
    try {
      for (const frame of part.frames) {
        const restore = async (): Promise<Result[]> => {
          const results: Result[] = [];
          for (const [index, restorer] of restorers.entries())
            results.push(await restorer.restore(recording, { ...settings[index], frame }, task));
          return results;
        };
        yield { part, recording, frame, fraction: ++done / total, restore };
      }
    } finally {
      for (const restorer of restorers) restorer.release();
      close?.();
    }
  }
}
