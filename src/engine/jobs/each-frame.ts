import type { Settings } from '../../contract/settings';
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

/** The loop of every job over many frames. Each pair is open only while its frames are visited. */
export async function* eachFrame<Part extends { pair: DatasetPair; frames: number[] }>(
  { graphs, library }: Engine,
  parts: Part[],
  settings: Settings[],
  task: Task,
): AsyncGenerator<JobFrame<Part>, void, void> {
  const total = parts.reduce((count, { frames }) => count + frames.length, 0);
  let done = 0;
  for (const part of parts) {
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
