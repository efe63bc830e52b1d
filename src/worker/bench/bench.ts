import type { SourceBlob } from '../../contract/messages';
import { randomEvents } from '../../engine/smoke-test';
import { type Size, wholeOf } from '../../imaging/frame';
import { SEE_NET_EVENTS } from '../../models/event-spec';
import type { Work } from '../api';
import { type SceneSpec, sceneFiles } from './scene';

const WINDOW_US = 80_000;

/** The worker's part in the benchmark. Times are in milliseconds. */
export class Bench {
  constructor(private readonly run: <T>(work: Work<T>) => Promise<T>) {}

  scene(photo: Blob, spec: SceneSpec): Promise<SourceBlob[]> {
    return sceneFiles(photo, spec);
  }

  /** Waits until the device has caught up, and gives the time spent in networks so far. */
  settle(): Promise<number> {
    return this.run(async ({ engine: { graphs } }) => {
      await graphs.backend.idle();
      return graphs.networkMs;
    });
  }

  /** For each count, the times to make a grid of events that are on the back end already. The counts take turns. */
  timeVoxels(counts: number[], size: Size, rounds: number): Promise<number[][]> {
    return this.run(async ({ engine: { backend }, task }) => {
      const windows = counts.map((count) =>
        backend.loadEvents({ events: randomEvents(count, size, WINDOW_US) }),
      );
      const times = counts.map((): number[] => []);
      for (let round = 0; round < rounds; round++) {
        for (const [index, window] of windows.entries()) {
          await task.step('Timing voxels');
          await backend.idle();
          const began = performance.now();
          window.voxels(SEE_NET_EVENTS, wholeOf(size)).release();
          await backend.idle();
          times[index].push(performance.now() - began);
        }
      }
      for (const window of windows) window.release();
      return times;
    });
  }
}
