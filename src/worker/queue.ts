import pLimit from 'p-limit';
import type { Notice, Source } from '../contract/messages';
import { createTask, sleep, type Task } from '../contract/task';
import type { GraphCache } from '../engine/graph-cache';
import { ModelDesk } from '../engine/model-desk';
import { Restorer } from '../engine/restorer';
import type { Opened } from '../formats/open';
import type { Recording } from '../formats/recording';
import { ModelLibrary } from '../models/library';

export interface OpenRecording {
  id: number;
  source: Source;
  opened: Opened;
  /** The opened recording, or its degraded form. */
  recording: Recording;
}

interface Parts {
  graphs: GraphCache;
  /** What the panes show. */
  pipeline: Restorer;
  desk: ModelDesk;
}

/** What the worker's interfaces share. Their calls run one at a time, because the runtime cannot overlap two. */
export class Context {
  readonly shelf = new ModelLibrary();
  notify: (notice: Notice) => void = () => undefined;
  open?: OpenRecording;
  private readonly queue = pLimit(1);
  private readonly pipelines = new Set<Restorer>();
  /** Of the calls that are running or queued. */
  private asked = new AbortController();
  private started?: Parts;
  private hasFailed = false;

  begin(graphs: GraphCache): void {
    const desk = new ModelDesk(this.shelf, graphs, () => {
      for (const each of this.pipelines) each.forgetModels();
    });
    this.started = { graphs, desk, pipeline: this.lend(graphs, graphs.backend.cacheBytes) };
  }

  get parts(): Parts {
    if (!this.started) throw new Error('The engine has not started.');
    return this.started;
  }

  get session(): OpenRecording {
    if (!this.open) throw new Error('No recording is open.');
    return this.open;
  }

  /** A pipeline for work that leaves the panes alone. Give it back. */
  lend(graphs = this.parts.graphs, cacheBytes = 0): Restorer {
    const pipeline = new Restorer(graphs, this.shelf, cacheBytes);
    this.pipelines.add(pipeline);
    return pipeline;
  }

  takeBack(pipeline: Restorer): void {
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
        await this.started?.graphs.backend.idle().catch(() => undefined);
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
