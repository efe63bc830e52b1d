import type { Backend } from '../../backends/backend';
import type { Degradation } from '../../contract/degradation';
import { messageOf, type Task } from '../../contract/task';
import { degrade } from '../degrade/degrade';
import { type DatasetPair, type PairListing, pairOf } from './dataset-pairs';

/** Each recording as Degrade makes it, with its own frames as the reference. */
export async function* degradedPairs(
  listing: PairListing,
  degradation: Degradation,
  backend: Backend,
  task: Task,
): PairListing {
  const pairs: DatasetPair[] = [];
  for (const clean of yield* listing) {
    const open: DatasetPair['open'] = async () => {
      const { recording, close } = await clean.open();
      return { close, recording: await degrade(recording, degradation, backend, task) };
    };
    try {
      const { recording, close } = await open();
      pairs.push({ ...(await pairOf(recording, task).finally(close)), label: clean.label, open });
    } catch (error) {
      yield { skipped: `${clean.label}: ${messageOf(error)}` };
    }
  }
  return pairs;
}
