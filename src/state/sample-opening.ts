import type { Degradation } from '../contract/messages';
import { Cancelled } from '../contract/task';
import { loadInstead, type Opening, open } from './opening';
import { beforeOpening } from './page-task';
import { fetchSample, type Sample } from './samples';
import { client } from './services';
import { useStore } from './store';

const SHOW_DOWNLOAD_AFTER_MS = 500;

/** Downloads the sample, until Cancel or `signal`. */
export async function sampleOpening(
  sample: Sample,
  degradation: Degradation | undefined,
  frame: number,
  signal: AbortSignal,
): Promise<Opening> {
  signal.throwIfAborted();
  const download = new AbortController();
  const stop = (): void => download.abort();
  signal.addEventListener('abort', stop, { signal: download.signal });
  client.cancels.addEventListener('cancel', stop, { signal: download.signal });
  const progress = { label: 'Downloading the sample' };
  const timer = setTimeout(() => useStore.setState({ progress }), SHOW_DOWNLOAD_AFTER_MS);
  useStore.setState({ isFetchingSample: true });
  try {
    const files = await fetchSample(sample, download.signal);
    return { source: { files, choices: {}, degradation }, sample, frame };
  } catch (error) {
    throw download.signal.aborted ? new Cancelled() : error;
  } finally {
    stop();
    clearTimeout(timer);
    useStore.setState({ isFetchingSample: false });
    if (useStore.getState().progress === progress) useStore.setState({ progress: undefined });
  }
}

/** Whether it opens without a request to another address. */
export async function isAtHand({ real }: Sample): Promise<boolean> {
  return !real || (await (await import('./real-samples')).keptFiles(real)) !== undefined;
}

export async function acceptDownload(): Promise<void> {
  const { offered } = useStore.getState();
  useStore.setState({ offered: undefined, error: undefined });
  if (!offered) return;
  await beforeOpening('Downloading', async (task) =>
    (await import('./real-samples')).downloadRecording(offered.real, task),
  );
  await offered.open();
}

/** A real recording is first offered, with its size and credit. */
export async function openSample(sample: Sample): Promise<void> {
  const { real } = sample;
  if (real && !(await isAtHand(sample)))
    return useStore.setState({ offered: { real, open: () => openSample(sample) } });
  await loadInstead(async (engine, signal) =>
    open(engine, await sampleOpening(sample, sample.degradation, 0, signal), { signal }),
  );
}
