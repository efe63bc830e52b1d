/** Progress and notes go to standard error, which leaves standard output to the results. */

import { formatWait } from '../contract/counts';
import type { JobUpdate } from '../contract/jobs';
import { timeEstimator } from '../contract/task';

const IS_TERMINAL = process.stderr.isTTY;
const CLEAR_LINE = IS_TERMINAL ? '\r\x1b[K' : '';
/** A log gets a line now and then, where a terminal rewrites one. */
const SHOW_EVERY_MS = IS_TERMINAL ? 100 : 10_000;

/** A file's name may hold anything, and must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[\0-\x09\x0b-\x1f\x7f-\x9f]/g, '\ufffd');
}

export function say(text: string): void {
  process.stderr.write(`${CLEAR_LINE}${printable(text)}\n`);
}

export interface HelperReport {
  fraction?: number;
  written?: number;
  note?: string;
}

/** Does nothing unless this process is a helper. */
export function tellParent(report: HelperReport): void {
  if (process.connected) process.send?.(report, undefined, undefined, () => undefined);
}

export class Progress {
  readonly skipped: string[] = [];
  readonly notes: string[] = [];
  private readonly estimate = timeEstimator();
  private shownAt = -Infinity;

  constructor(private readonly label: string) {}

  follow({ fraction, skipped, note }: JobUpdate): void {
    if (skipped) this.skipped.push(skipped);
    if (note) this.notes.push(note);
    if (skipped ?? note) say(skipped ? `Left out: ${skipped}` : `Note: ${note}`);
    if (fraction === undefined) return;
    tellParent({ fraction });
    const seconds = this.estimate(this.label, fraction);
    if (performance.now() - this.shownAt < SHOW_EVERY_MS) return;
    this.shownAt = performance.now();
    const line = `${this.label}: ${Math.floor(100 * fraction)}%${seconds ? `, about ${formatWait(seconds)} left` : ''}`;
    process.stderr.write(IS_TERMINAL ? CLEAR_LINE + line : `${line}\n`);
  }

  /** Follows a listing or a job to its end, and gives what that returns. */
  async through<T>(steps: AsyncGenerator<JobUpdate, T, void>): Promise<T> {
    for (;;) {
      const step = await steps.next();
      if (step.done) return step.value;
      this.follow(step.value);
    }
  }
}
