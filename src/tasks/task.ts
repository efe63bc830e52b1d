export interface Progress {
  label: string;
  /** From 0 to 1, where it is known. */
  fraction?: number;
}

/** Long work calls `step` often. It reports progress, and throws once the work is cancelled. */
export interface Task {
  step(label: string, fraction?: number): Promise<void>;
}

export const CANCELLED = 'Cancelled.';
const YIELD_EVERY_MS = 50;

export function createTask(signal: AbortSignal, report: (progress: Progress) => void): Task {
  let lastYield = performance.now();
  return {
    async step(label, fraction) {
      if (performance.now() - lastYield > YIELD_EVERY_MS) {
        report({ label, fraction });
        // A request to cancel is a message, and can arrive only between macrotasks.
        await new Promise((resolve) => setTimeout(resolve));
        lastYield = performance.now();
      }
      if (signal.aborted) throw new Error(CANCELLED);
    },
  };
}

export const UNWATCHED: Task = { step: () => Promise.resolve() };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
