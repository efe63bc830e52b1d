import { isCancellation } from '../contract/task';
import { attachAgain } from './attachments';
import { benchmarkScale } from './bench/address';
import { followDegradeControls } from './degrading';
import { followAddress, openAddress } from './demo/address';
import { goOffline } from './demo/offline';
import { followPresenting } from './demo/presenting';
import { followTour } from './demo/tour';
import type { ClientOptions } from './engine-client';
import type { RemoteEngine } from './engine-worker';
import { followEventChange } from './event-change';
import { followAlignment } from './lab/aligning';
import { loadPins } from './lab/pin-store';
import { followStudy } from './lab/studies';
import { reopen } from './opening';
import { renderer } from './services';
import { detach, logged, showDialog, useStore } from './store';
import { followTuning } from './tuning';
import { followUnsaved } from './unsaved';

export function backendInAddress(): Pick<ClientOptions, 'backend' | 'threads'> {
  const query = new URLSearchParams(location.search);
  const [backend, threads] = [query.get('backend'), Math.floor(Number(query.get('threads')))];
  return {
    backend: backend === 'webgpu' || backend === 'cpu' ? backend : 'auto',
    threads: threads >= 1 ? threads : undefined,
  };
}

/** Gives a new engine the open recording. A picture that is on its way needs no help. */
export async function resume(engine: RemoteEngine): Promise<void> {
  try {
    await attachAgain(engine);
    await reopen(engine);
  } catch (error) {
    // Cancel is meant for other work: without the recording, nothing could run again.
    if (isCancellation(error)) return resume(engine);
    throw error;
  }
  // The pictures on screen may have been lost with the GPU.
  if (['current', 'preview'].includes(useStore.getState().freshness)) detach(renderer.refresh());
}

export function startUp(): void {
  useStore.subscribe((state) => renderer.follow(state));
  if (benchmarkScale()) return showDialog('benchmark');
  followStudy();
  followAddress();
  followPresenting();
  followDegradeControls();
  followUnsaved();
  followTour();
  followAlignment();
  followEventChange();
  followTuning();
  logged(loadPins());
  addEventListener('focus', () => logged(loadPins()));
  // Caching waits for the first picture, and then finds the runtime in the browser's own cache.
  detach(openAddress().finally(() => import.meta.env.PROD && logged(goOffline())));
}
