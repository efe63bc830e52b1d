import { sleep } from '../../contract/task';

/** Collects the main thread's tasks over 50 ms. */
export class LongTaskWatch {
  /** Undefined where the browser does not tell. */
  readonly lengths: number[] | undefined = PerformanceObserver.supportedEntryTypes.includes('longtask')
    ? []
    : undefined;

  async during<T>(work: () => Promise<T>): Promise<T> {
    const keep = (tasks: PerformanceEntry[]): unknown =>
      this.lengths?.push(...tasks.map(({ duration }) => duration));
    const observer = new PerformanceObserver((list) => keep(list.getEntries()));
    observer.observe({ type: 'longtask' });
    try {
      return await work();
    } finally {
      // The task that ends the work is reported only once it is over.
      await sleep(0);
      keep(observer.takeRecords());
      observer.disconnect();
    }
  }
}
