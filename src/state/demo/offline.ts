/**
 * The service worker caches the app and the default model. The runtimes and the other models are cached here, each when it
 * is used, or all at once. A file gets into the cache, and stays there, only with the digest that the build listed.
 */
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { logged, modelNamed, retractError, type State, useStore } from '../store';
import { MODEL_CACHE, MODEL_LIST } from './offline-names';

const modelFile = z.object({ url: z.string(), bytes: z.number(), integrity: z.string() });
type ModelFile = z.output<typeof modelFile>;

const NOT_ALL_CACHED =
  'The models could not all be cached. Check the network and the free space, then try again.';
const inOrder = pLimit(1);
let missing: ModelFile[] = [];

function report(progress?: number): void {
  useStore.setState({ offline: { missing, progress } });
}

async function isWhole(response: Response | undefined, { integrity }: ModelFile): Promise<boolean> {
  const bytes = await response?.arrayBuffer().catch(() => undefined);
  const digest = bytes && new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return digest !== undefined && `sha256-${btoa(String.fromCharCode(...digest))}` === integrity;
}

/** Also drops what is damaged, or belongs to an earlier version. */
async function findMissing(): Promise<ModelFile[]> {
  const listed = z.array(modelFile).parse(await (await fetch(MODEL_LIST)).json());
  const files = listed.map((file) => ({ ...file, url: new URL(file.url, location.href).href }));
  const wanted = new Map(files.map((file) => [file.url, file]));
  const cache = await caches.open(MODEL_CACHE);
  for (const request of await cache.keys()) {
    const file = wanted.get(request.url);
    if (file && (await isWhole(await cache.match(request), file))) wanted.delete(request.url);
    else await cache.delete(request);
  }
  return [...wanted.values()];
}

async function cacheFile(file: ModelFile): Promise<void> {
  const { url, integrity } = file;
  // The browser's own cache spares a second download, unless it holds the bad one.
  const response = await fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: 'reload' }));
  await (await caches.open(MODEL_CACHE)).put(url, response);
  missing = missing.filter((each) => each !== file);
}

/** The back end's runtime, the selected model's files, and those of a comparison or a score sheet. */
function filesInUse(state: State): string[] {
  const { settings, study, scores } = state;
  const compared = study?.spec.kind === 'models' ? study.spec.models : [];
  const ids = [settings.model, ...compared, ...(scores?.requests.map(({ model }) => model) ?? [])];
  const runtimes = missing.filter(
    ({ url }) => url.endsWith('.wasm') && url.includes('.asyncify-') === (state.engine?.backend === 'webgpu'),
  );
  return [...runtimes.map(({ url }) => url), ...ids.flatMap((id) => modelNamed(state, id)?.downloads ?? [])];
}

export function isReadyOffline(state: State): boolean {
  const needed = filesInUse(state);
  return state.offline?.missing?.every(({ url }) => !needed.includes(url)) ?? false;
}

/** A new version waits until every tab of the old one has closed, so it never interrupts. */
export async function goOffline(): Promise<void> {
  const used = new Set(filesInUse(useStore.getState()));
  const cacheUsed = async (): Promise<void> => {
    for (const file of missing.filter(({ url }) => used.has(url))) await cacheFile(file).finally(report);
  };
  useStore.subscribe((state, previous) => {
    // Once a picture is there, its graphs are not downloaded twice at once. A failure is tried again with the next.
    if (
      state.output === previous.output &&
      state.study === previous.study &&
      state.scores === previous.scores
    )
      return;
    for (const url of filesInUse(state)) used.add(url);
    if (navigator.onLine && inOrder.pendingCount === 0) logged(inOrder(cacheUsed));
  });
  addEventListener('online', () => logged(inOrder(cacheUsed)));
  await navigator.serviceWorker.register('sw.js');
  useStore.setState({ offline: {} });
  await navigator.serviceWorker.ready;
  await inOrder(async () => {
    missing = await findMissing();
    for (const url of filesInUse(useStore.getState())) used.add(url);
    report();
    await cacheUsed();
  });
}

export function cacheAllModels(): Promise<void> {
  const bytesMissing = (): number => missing.reduce((sum, { bytes }) => sum + bytes, 0);
  return inOrder(async () => {
    const all = bytesMissing();
    try {
      for (const file of missing) {
        report(1 - bytesMissing() / all);
        await cacheFile(file);
      }
      retractError(NOT_ALL_CACHED);
    } catch (cause) {
      throw new Error(NOT_ALL_CACHED, { cause });
    } finally {
      report();
    }
  });
}
