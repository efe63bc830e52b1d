import { resumeWith } from './connection';
import { followLook } from './lab/looking';
import { loadPins } from './lab/pinning';
import { followStudy } from './lab/studies';
import { reopen } from './opening';
import { render } from './rendering';
import { followAddress, openAddress } from './stage/address';
import { goOffline } from './stage/offline';
import { followPresenting } from './stage/presenting';
import { detach } from './store';

export function startUp(): void {
  resumeWith(reopen, render);
  followLook();
  followStudy();
  followAddress();
  followPresenting();
  detach(loadPins());
  // Caching waits for the first picture, and then finds the runtime in the browser's own cache.
  detach(openAddress().finally(() => import.meta.env.PROD && detach(goOffline())));
}
