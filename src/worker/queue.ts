import pLimit from 'p-limit';
import { createTask, type Progress, type Task } from '../contract/task';

/** Runs calls one at a time, because overlapping calls freeze the runtime. */
export class Queue {
  private readonly limit = pLimit(1);
  /** Of the calls that are running or queued. */
  private asked = new AbortController();
  private isHalted = false;

  constructor(private readonly onProgress: (progress: Progress | undefined) => void) {}

  cancel(): void {
    this.asked.abort();
    this.asked = new AbortController();
  }

  /** No call answers from now on. The page is about to replace this worker and ask again. */
  halt(): void {
    this.isHalted = true;
  }

  run<T>(work: (task: Task) => Promise<T>): Promise<T> {
    const { signal } = this.asked;
    return this.limit(async () => {
      let hasReported = false;
      const task = createTask(signal, (progress) => {
        hasReported = true;
        this.onProgress(progress);
      });
      try {
        return await work(task);
      } finally {
        if (hasReported) this.onProgress(undefined);
        if (this.isHalted) await new Promise(() => undefined);
      }
    });
  }
}
