/** The service worker caches the app and the default model. The other models are cached when used, or all at once. */
import * as z from 'zod/mini';
import { useStore } from '../store';
import { MODEL_CACHE, MODEL_LIST } from './offline-names';

const modelFiles = z.array(z.object({ url: z.string(), bytes: z.number() }));

async function missingFiles(): Promise<z.output<typeof modelFiles>> {
  const listed = modelFiles.parse(await (await fetch(MODEL_LIST)).json());
  const wanted = new Map(listed.map((file) => [new URL(file.url, location.href).href, file]));
  const cache = await caches.open(MODEL_CACHE);
  for (const request of await cache.keys()) {
    // What is not listed belongs to an earlier version.
    if (!wanted.delete(request.url)) await cache.delete(request);
  }
  return [...wanted.values()];
}

export async function checkOffline(): Promise<void> {
  if (!useStore.getState().offline?.isReady) return;
  const missingBytes = (await missingFiles()).reduce((sum, { bytes }) => sum + bytes, 0);
  useStore.setState({ offline: { isReady: true, missingBytes } });
}

/** A new version waits until every tab of the old one has closed, so it never interrupts. */
export async function goOffline(): Promise<void> {
  await navigator.serviceWorker.register('sw.js');
  useStore.setState({ offline: { isReady: false } });
  await navigator.serviceWorker.ready;
  useStore.setState({ offline: { isReady: true } });
  await checkOffline();
}

export async function cacheAllModels(): Promise<void> {
  try {
    const files = await missingFiles();
    const missingBytes = files.reduce((sum, { bytes }) => sum + bytes, 0);
    const cache = await caches.open(MODEL_CACHE);
    let done = 0;
    for (const { url, bytes } of files) {
      useStore.setState({ offline: { isReady: true, missingBytes, progress: done / missingBytes } });
      await cache.add(url);
      done += bytes;
    }
  } catch (cause) {
    throw new Error(
      'The models could not all be cached. Check the network and the free space, then try again.',
      { cause },
    );
  } finally {
    await checkOffline();
  }
}
