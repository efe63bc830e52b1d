import type { JobSpec, JobUpdate } from '../../contract/jobs';
import { Cancelled, timeEstimator } from '../../contract/task';
import type { RemoteEngine } from '../engine-worker';
import { pause } from '../playback';
import { client } from '../services';
import { retractError, useStore } from '../store';

const BUSY = 'Another job is running. Wait for it, or cancel it.';
let isRunning = false;

/** Runs a long job a step a turn. Taking `job` out of the store cancels it. */
export async function runJob(
  label: string,
  spec: JobSpec,
  onUpdate: (update: JobUpdate) => void,
): Promise<void> {
  if (isRunning) throw new Error(BUSY);
  isRunning = true;
  pause();
  useStore.setState({ job: { label }, error: undefined });
  const estimate = timeEstimator();
  const advance = (engine: RemoteEngine): Promise<JobUpdate | undefined> =>
    useStore.getState().job ? engine.advanceJob() : Promise.reject(new Cancelled());
  try {
    await client.inTurn((engine) => engine.setJob(spec));
    for (let update = await client.inTurn(advance); update; update = await client.inTurn(advance)) {
      onUpdate(update);
      const { fraction } = update;
      if (fraction === undefined) continue;
      const secondsLeft = estimate(label, fraction);
      useStore.setState(({ job }) => ({ job: job && { label, fraction, secondsLeft } }));
    }
  } finally {
    useStore.setState({ job: undefined });
    await client.inTurn((engine) => engine.setJob(undefined)).finally(() => (isRunning = false));
    retractError(BUSY);
  }
}
