/** The benchmark takes a tab of its own, so that it disturbs no open recording and no stored setting. */

import { stopWebcam } from '../demo/webcam';
import { pause } from '../playback';
import { useStore } from '../store';

const PARAMETER = 'benchmark';

/** `tiny` only shows that the benchmark works, as on a software adapter. */
export function benchmarkScale(): 'full' | 'tiny' | undefined {
  const value = new URLSearchParams(location.search).get(PARAMETER);
  if (value === null) return undefined;
  return value === 'tiny' ? value : 'full';
}

export function openBenchmark(): void {
  const address = new URL(location.search, location.origin + location.pathname);
  address.searchParams.set(PARAMETER, 'full');
  window.open(address, '_blank', 'noopener');
  // This tab's work would count against the other's.
  pause();
  if (useStore.getState().isLive) stopWebcam();
}

export function leaveBenchmark(): void {
  const address = new URL(location.href);
  address.searchParams.delete(PARAMETER);
  location.assign(address);
}
