import { isCancellation } from '../contract/task';
import { benchmarkScale } from './bench/address';
import { followAddress, openAddress } from './demo/address';
import { goOffline } from './demo/offline';
import { followPresenting } from './demo/presenting';
import { resumeWith } from './engine-client';
import { loadPins } from './lab/pinning';
import { followStudy } from './lab/studies';
import { reopen } from './opening';
import { forgetRender, renderAgain } from './renderer';
import { detach, showDialog } from './store';
import { followView } from './view';

/** Cancel is meant for other work: without the recording, nothing could run again. */
function reopenSurely(): Promise<void> {
  return reopen().catch((error: unknown) => (isCancellation(error) ? reopenSurely() : Promise.reject(error)));
}

export function startUp(): void {
  if (benchmarkScale()) return showDialog('benchmark');
  resumeWith(forgetRender, reopenSurely, renderAgain);
  followView();
  followStudy();
  followAddress();
  followPresenting();
  detach(loadPins());
  // Caching waits for the first picture, and then finds the runtime in the browser's own cache.
  detach(openAddress().finally(() => import.meta.env.PROD && detach(goOffline())));
}
