import type { JobUpdate } from '../../contract/jobs';
import { CANCELLED } from '../../contract/task';
import type { JobSpec } from '../../engine/study';
import { engine, inTurn } from '../engine-client';
import { pause } from '../playback';
import { reported, useStore } from '../store';

const ESTIMATE_AFTER_MS = 2000;

let isRunning = false;

/** Runs a long job a step a turn. Taking `job` out of the store cancels it. */
export function runJob(label: string, spec: JobSpec, onUpdate: (update: JobUpdate) => void): Promise<void> {
  return reported(async () => {
    if (isRunning) throw new Error('Another job is running. Wait for it, or cancel it.');
    isRunning = true;
    pause();
    useStore.setState({ job: { label }, error: undefined });
    let began: { time: number; fraction: number } | undefined;
    const advance = (): Promise<JobUpdate | undefined> =>
      useStore.getState().job ? engine.lab.advanceJob() : Promise.reject(new Error(CANCELLED));
    try {
      await inTurn(() => engine.lab.startJob(spec));
      for (let update = await inTurn(advance); update; update = await inTurn(advance)) {
        onUpdate(update);
        const { fraction } = update;
        if (fraction === undefined) continue;
        began ??= { time: performance.now(), fraction };
        const elapsed = performance.now() - began.time;
        const secondsLeft =
          elapsed > ESTIMATE_AFTER_MS
            ? ((elapsed / 1000) * (1 - fraction)) / (fraction - began.fraction)
            : undefined;
        useStore.setState(({ job }) => ({ job: job && { label, fraction, secondsLeft } }));
      }
    } finally {
      useStore.setState({ job: undefined });
      await inTurn(() => engine.lab.endJob()).finally(() => (isRunning = false));
    }
  });
}
