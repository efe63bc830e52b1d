import pLimit from 'p-limit';
import type { Opened } from '../formats/open';
import type { Recording } from '../formats/recording';
import { createTask, sleep, type Task } from '../tasks/task';
import { ModelDesk } from './model-desk';
import { Pipeline } from './pipeline';
import type { Notice, Source } from './protocol';
import { Shelf } from './shelf';
import type { Workshop } from './workshop';

export interface Session {
  id: number;
  source: Source;
  opened: Opened;
  /** The opened recording, or its degraded form. */
  recording: Recording;
}

interface Parts {
  workshop: Workshop;
  /** What the panes show. */
  pipeline: Pipeline;
  desk: ModelDesk;
}

/** What the worker's interfaces share. Their calls run one at a time, because the runtime cannot overlap two. */
export class Context {
  readonly shelf = new Shelf();
  notify: (notice: Notice) => void = () => undefined;
  open?: Session;
  private readonly queue = pLimit(1);
  private readonly pipelines = new Set<Pipeline>();
  /** Of the calls that are running or queued. */
  private asked = new AbortController();
  private started?: Parts;
  private hasFailed = false;

  begin(workshop: Workshop): void {
    const desk = new ModelDesk(this.shelf, workshop, () => {
      for (const each of this.pipelines) each.forgetModels();
    });
    this.started = { workshop, desk, pipeline: this.lend(workshop, workshop.backend.cacheBytes) };
  }

  get parts(): Parts {
    if (!this.started) throw new Error('The engine has not started.');
    return this.started;
  }

  get session(): Session {
    if (!this.open) throw new Error('No recording is open.');
    return this.open;
  }

  /** A pipeline for work that leaves the panes alone. Give it back. */
  lend(workshop = this.parts.workshop, cacheBytes = 0): Pipeline {
    const pipeline = new Pipeline(workshop, this.shelf, cacheBytes);
    this.pipelines.add(pipeline);
    return pipeline;
  }

  takeBack(pipeline: Pipeline): void {
    pipeline.release();
    this.pipelines.delete(pipeline);
  }

  fail(fault: string): void {
    this.hasFailed = true;
    this.notify({ fault });
  }

  cancel(): void {
    this.asked.abort();
    this.asked = new AbortController();
  }

  run<T>(work: (task: Task) => Promise<T>): Promise<T> {
    const { signal } = this.asked;
    return this.queue(async () => {
      let hasReported = false;
      const task = createTask(signal, (progress) => {
        hasReported = true;
        this.notify({ progress });
      });
      try {
        return await work(task);
      } catch (error) {
        // The loss of the device is announced a moment after the errors that it causes.
        await this.started?.workshop.backend.idle().catch(() => undefined);
        await sleep();
        throw error;
      } finally {
        if (hasReported) this.notify({ progress: undefined });
        // The page is about to replace this worker and ask again, and no answer from here can be trusted.
        if (this.hasFailed) await new Promise(() => undefined);
      }
    });
  }
}
