import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createTask } from '../contract/task';
import { download } from './download';

let server;

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('fetch', async (_, { signal }) => {
    const body = new ReadableStream({ start: (controller) => void (server = { controller, signal }) });
    signal.addEventListener('abort', () => server.controller.error(signal.reason));
    return new Response(body, { headers: { 'content-length': '4' } });
  });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function start() {
  const [cancel, reports] = [new AbortController(), []];
  const task = createTask(cancel.signal, ({ fraction }) => reports.push(fraction));
  const outcome = download('assets/encode.onnx', task).then(
    (bytes) => [...bytes],
    ({ message }) => message,
  );
  return { cancel, reports, outcome };
}

test('a slow download reports its share, and is waited for as long as bytes arrive', async () => {
  const { reports, outcome } = start();
  for (const byte of [1, 2, 3, 4]) {
    await vi.advanceTimersByTimeAsync(30_000);
    server.controller.enqueue(Uint8Array.of(byte));
  }
  server.controller.close();
  await vi.advanceTimersByTimeAsync(1000);
  expect(await outcome).toEqual([1, 2, 3, 4]);
  expect([...new Set(reports)].slice(0, 4)).toEqual([0, 0.25, 0.5, 0.75]);
});

test('a stalled one ends by itself, with its cause', async () => {
  const { outcome } = start();
  await vi.advanceTimersByTimeAsync(46_000);
  expect(await outcome).toContain('encode.onnx has stopped arriving');
});

test('cancelling ends it within a second, and closes its connection', async () => {
  const { cancel, outcome } = start();
  cancel.abort();
  await vi.advanceTimersByTimeAsync(1000);
  expect([await outcome, server.signal.aborted]).toEqual(['Cancelled.', true]);
});
