/**
 * A page that dies can say nothing, so one that is on the GPU keeps a mark in storage, and takes it away when it
 * is closed. It does so when it is hidden too, since a browser discards hidden pages without a word.
 */
import { readLocal, writeLocal } from './local-storage';

const KEY = 'evlux-on-gpu';

/** Gives the mark that was left, which is the name of an engine's lock. It counts for one visit. */
export function takeGpuMark(): string | undefined {
  const left = readLocal(KEY);
  if (left) writeLocal(KEY, undefined);
  return left;
}

export function keepGpuMark(lock: string, until: AbortSignal): void {
  const clear = (): void => {
    if (readLocal(KEY) === lock) writeLocal(KEY, undefined);
  };
  const follow = (): void => (document.hidden ? clear() : writeLocal(KEY, lock));
  const options = { signal: until };
  document.addEventListener('visibilitychange', follow, options);
  for (const type of ['pageshow', 'focus']) addEventListener(type, follow, options);
  addEventListener('pagehide', clear, options);
  until.addEventListener('abort', clear);
  follow();
}
