export interface Progress {
  label: string;
  /** From 0 to 1, where it is known. */
  fraction?: number;
  secondsLeft?: number;
}

/** Long work calls `step` often. It reports progress, and throws once the work is cancelled. */
export interface Task {
  /** `isSlow` says that what follows will block for long, so it is reported whatever came before. */
  step(label: string, fraction?: number, isSlow?: boolean): Promise<void>;
}

/** Told by its name, which survives the way from the worker as its class does not. */
export class Cancelled extends Error {
  override readonly name = 'Cancelled';

  constructor() {
    super('Cancelled.');
  }
}

const YIELD_EVERY_MS = 50;
/** A bar that came and went with every frame would only flicker, and cost the page a render. */
const REPORT_AFTER_MS = 250;
const ESTIMATE_AFTER_MS = 1000;

/** Even for no time, it lets waiting messages in. */
export function sleep(ms = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Gives the seconds left of the work with that label, once its pace is clear. */
export function timeEstimator(): (label: string, fraction?: number) => number | undefined {
  let began = { label: '', fraction: 0, time: 0 };
  return (label: string, fraction = 0): number | undefined => {
    if (label !== began.label || fraction < began.fraction)
      began = { label, fraction, time: performance.now() };
    const elapsed = performance.now() - began.time;
    const canTell = elapsed > ESTIMATE_AFTER_MS && fraction > began.fraction;
    return canTell ? (elapsed / 1000) * ((1 - fraction) / (fraction - began.fraction)) : undefined;
  };
}

export function createTask(signal: AbortSignal, report: (progress: Progress) => void): Task {
  const created = performance.now();
  let lastYield = created;
  const estimate = timeEstimator();
  return {
    async step(label, fraction, isSlow = false) {
      const secondsLeft = estimate(label, fraction);
      if (isSlow || performance.now() - lastYield > YIELD_EVERY_MS) {
        if (isSlow || fraction !== undefined || performance.now() - created > REPORT_AFTER_MS)
          report({ label, fraction, secondsLeft });
        // A request to cancel is a message, and can arrive only between macrotasks.
        await sleep();
        lastYield = performance.now();
      }
      if (signal.aborted) throw new Cancelled();
    },
  };
}

export const UNWATCHED: Task = { step: () => Promise.resolve() };

/** Waits for something that knows nothing of tasks, and stays open to cancelling meanwhile. */
export async function waitFor<T>(
  pending: Promise<T>,
  task: Task,
  label: string,
  fraction: () => number | undefined,
): Promise<T> {
  const settled = Promise.allSettled([pending]);
  while (!(await Promise.race([settled, sleep(REPORT_AFTER_MS)]))) await task.step(label, fraction());
  return pending;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'Cancelled';
}

/** The task as one of `count` equal parts sees it. */
export function partOf(task: Task, index: number, count: number): Task {
  if (count === 1) return task;
  return { step: (label, fraction = 0, isSlow) => task.step(label, (index + fraction) / count, isSlow) };
}
