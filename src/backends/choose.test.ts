import { afterEach, expect, test, vi } from 'vitest';
import { reasonAgainstWebGpu } from './choose';

afterEach(() => vi.unstubAllGlobals());

/** A hardware adapter whose waits take these times in turn, on a clock of its own. */
function browserWith(waits) {
  let now = 0;
  const device = {
    createCommandEncoder: () => ({ finish() {} }),
    queue: { submit() {}, onSubmittedWorkDone: async () => void (now += waits.shift()) },
    destroy() {},
  };
  vi.stubGlobal('performance', { now: () => now });
  vi.stubGlobal('navigator', {
    gpu: {
      requestAdapter: async () => ({ info: { description: 'A card' }, requestDevice: async () => device }),
    },
    locks: { query: async () => ({ held: [{ name: 'another tab' }] }) },
  });
}

test.each([
  ['a quick GPU', {}, [200, 2], undefined],
  ['one that was busy for a moment', {}, [2, 90, 90, 2], undefined],
  ['one that answers on a timer', {}, [5, 100, 100, 100], 'waiting for the GPU is slow here'],
  ['that one, if asked for', { backend: 'webgpu' }, [5, 100, 100, 100], undefined],
  ['a GPU on which a visit died', { lastGpuLock: 'gone' }, [2, 2], 'the last visit died on the GPU'],
  ['one that another tab is using', { lastGpuLock: 'another tab' }, [2, 2], undefined],
])('the reason against %s', async (_, options, waits, reason) => {
  browserWith(waits);
  expect(await reasonAgainstWebGpu({ backend: 'auto', ...options })).toBe(reason);
});
