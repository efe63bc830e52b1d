import type { Backend } from '../../backends/backend';
import type { Degradation } from '../../contract/degradation';
import { messageOf, type Task } from '../../contract/task';
import { degrade } from '../degrade/degrade';
import { type DatasetPair, type PairListing, pairOf } from './dataset-pairs';

/** Each recording as Degrade makes it, with its own frames as the reference. A still that it films is a scene. */
export async function* degradedPairs(
  listing: PairListing,
  degradation: Degradation,
  backend: Backend,
  task: Task,
): PairListing {
  const pairs: DatasetPair[] = [];
  for (const clean of yield* listing) {
    const isFilmed = !(degradation.keepsEvents && clean.hasEvents);
    const takesEach =
      isFilmed && !clean.isSequence && clean.names.length > 1 && degradation.still === undefined;
    for (const still of takesEach ? clean.names.keys() : [degradation.still]) {
      const label = takesEach ? `${clean.label}/${clean.names[still ?? 0]}` : clean.label;
      const open: DatasetPair['open'] = async () => {
        const { recording, close } = await clean.open();
        return { close, recording: await degrade(recording, { ...degradation, still }, backend, task) };
      };
      try {
        const { recording, close } = await open();
        pairs.push({ ...(await pairOf(recording, task).finally(close)), label, open });
      } catch (error) {
        yield { skipped: `${label}: ${messageOf(error)}` };
      }
    }
  }
  return pairs;
}
