import { LRUCache } from 'lru-cache';
import type { Backend } from '../../backends/backend';
import type { Task } from '../../contract/task';
import type { Contrast } from '../../events/contrast';
import { BYTES_PER_EVENT, type Events } from '../../events/events';
import type { Sensor, Simulated } from '../../events/sensor';
import { type TimeRange, type WindowKind, windowRange } from '../../events/window';
import { gatherEvents } from '../../formats/gather';
import type { EventTrack } from '../../formats/recording';
import type { CleanScene } from './scene';

/**
 * A pixel's state depends on all its past. So that a seek never simulates a whole clip, each block
 * of intervals starts from a sensor that has seen only the WARM_UP intervals before it.
 */
const BLOCK = 32;
const WARM_UP = 2;
const CACHE_BYTES = 256 * 2 ** 20;

export class SimulatedEvents implements EventTrack {
  readonly origin = 'simulated';
  readonly clock = 'shared';
  private readonly cache = new LRUCache<number, Simulated>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ events, memory }) => events.t.length * BYTES_PER_EVENT + memory.byteLength,
  });

  constructor(
    private readonly scene: CleanScene,
    private readonly camera: Sensor,
    private readonly backend: Pick<Backend, 'simulate'>,
  ) {}

  get contrast(): Contrast {
    const { pos_thres: on, neg_thres: off } = this.camera;
    return { threshold: (on + off) / 2, imbalance: (off - on) / (on + off), method: 'simulator' };
  }

  between(range: TimeRange, task: Task): Promise<Events> {
    const { scene } = this;
    const [first, last] = scene.intervals;
    const indices = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
    const parts = indices
      .filter((index) => scene.timeOf(index) < range.to && scene.timeOf(index + 1) > range.from)
      .map((index) => async () => (await this.interval(index, task)).events);
    return gatherEvents(parts, range, task);
  }

  ofFrame(frame: number, kind: WindowKind, task: Task): Promise<Events> {
    return this.between(windowRange(this.scene.times, frame, kind), task);
  }

  private async interval(wanted: number, task: Task): Promise<Simulated> {
    const [first] = this.scene.intervals;
    const blockStart = wanted - ((wanted - first) % BLOCK);
    let known = wanted;
    while (known >= blockStart && !this.cache.has(known)) known--;
    let latest = known >= blockStart ? this.cache.get(known) : undefined;
    const start = latest ? known + 1 : Math.max(blockStart - WARM_UP, first);
    for (let index = start; !latest || index <= wanted; index++) {
      await task.step('Simulating events', (index - start) / (wanted - start + 1));
      latest = await this.simulate(index, latest?.memory);
      if (index >= blockStart) this.cache.set(index, latest);
    }
    return latest;
  }

  private async simulate(index: number, memory?: Simulated['memory']): Promise<Simulated> {
    const { scene } = this;
    const interval = {
      index,
      memory,
      range: { from: scene.timeOf(index), to: scene.timeOf(index + 1) },
      before: await scene.read(index),
      after: await scene.read(index + 1),
      offsetBefore: scene.offsetOf(index),
      offsetAfter: scene.offsetOf(index + 1),
    };
    return this.backend.simulate(interval, this.camera);
  }
}
