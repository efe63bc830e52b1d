import { isCancellation } from '../tasks/task';
import { benchmarkScale } from './bench/address';
import { resumeWith } from './connection';
import { followLook } from './lab/looking';
import { loadPins } from './lab/pinning';
import { followStudy } from './lab/studies';
import { reopen } from './opening';
import { forgetRender, renderAgain } from './rendering';
import { followAddress, openAddress } from './stage/address';
import { goOffline } from './stage/offline';
import { followPresenting } from './stage/presenting';
import { detach, showDialog } from './store';

/** Cancel is meant for other work: without the recording, nothing could run again. */
function reopenSurely(): Promise<void> {
  return reopen().catch((error: unknown) => (isCancellation(error) ? reopenSurely() : Promise.reject(error)));
}

export function startUp(): void {
  if (benchmarkScale()) return showDialog('benchmark');
  resumeWith(forgetRender, reopenSurely, renderAgain);
  followLook();
  followStudy();
  followAddress();
  followPresenting();
  detach(loadPins());
  // Caching waits for the first picture, and then finds the runtime in the browser's own cache.
  detach(openAddress().finally(() => import.meta.env.PROD && detach(goOffline())));
}
