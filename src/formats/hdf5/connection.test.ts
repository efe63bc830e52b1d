import { afterEach, expect, test, vi } from 'vitest';
import { openHdf5 } from './connection';

afterEach(() => vi.useRealTimers().unstubAllGlobals());

test.each([
  ['fails', 0, (worker) => worker.dispatchEvent(new Event('error'))],
  ['stalls', 20_000, () => undefined],
])('a download of the worker that %s is no fault of the file', async (_, ms, download) => {
  vi.useFakeTimers();
  vi.stubGlobal(
    'Worker',
    class extends EventTarget {
      postMessage = () => setTimeout(download, 0, this);
      terminate = vi.fn();
    },
  );
  const opened = openHdf5(new Blob()).catch((error) => error.message);
  await vi.advanceTimersByTimeAsync(ms);
  expect(await opened).toBe('a part of Evlux did not load. Check the network, and try again');
});
