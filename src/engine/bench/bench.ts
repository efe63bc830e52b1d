import { type Size, wholeOf } from '../../imaging/frame';
import { SEE_NET_EVENTS } from '../../inference/manifest';
import { eventsOf, toBitmap } from '../backends/backend';
import type { Context } from '../context';
import type { SourceBlob } from '../protocol';
import type { RenderRequest } from '../request';
import { openPlainWay, type PlainWay, plainVoxels } from './plain-way';
import { randomEvents, type SceneSpec, sceneFiles } from './scene';

const WINDOW_US = 80_000;

/** The worker's part in the benchmark. Times are in milliseconds. */
export class Bench {
  private plainWay?: PlainWay;

  constructor(private readonly context: Context) {}

  scene(photo: Blob, spec: SceneSpec): Promise<SourceBlob[]> {
    return sceneFiles(photo, spec);
  }

  /** Waits until the device has caught up, and gives the time spent in networks so far. */
  settle(): Promise<number> {
    return this.context.run(async () => {
      const { workshop } = this.context.parts;
      await workshop.backend.idle();
      return workshop.networkMs;
    });
  }

  /** For each count, the times to make a grid of events that are on the back end already. The counts take turns. */
  timeVoxels(counts: number[], size: Size, rounds: number): Promise<number[][]> {
    return this.context.run(async (task) => {
      const { backend } = this.context.parts.workshop;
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

  timePlainVoxels(count: number, size: Size, rounds: number): number[] {
    const events = randomEvents(count, size, WINDOW_US);
    return Array.from({ length: rounds }, () => {
      const began = performance.now();
      plainVoxels(events, size);
      return performance.now() - began;
    });
  }

  /** From a frame and its events in memory to a bitmap. */
  timePlainWay(request: RenderRequest): Promise<number> {
    return this.context.run(async (task) => {
      const { pipeline, workshop } = this.context.parts;
      await pipeline.seek(this.context.session.recording, request, task);
      const { frame, window } = pipeline.moment;
      if (!frame || 'frames' in window) throw new Error('The plain way needs a frame and events.');
      this.plainWay ??= await openPlainWay(workshop.backend, this.context.shelf.get(request.model));
      const began = performance.now();
      (await toBitmap(await this.plainWay(frame, eventsOf(window), request.brightness))).close();
      return performance.now() - began;
    });
  }
}
