import { createTask, type Progress, type Task } from '../contract/task';
import { nextOpening } from './opening';
import { client } from './services';
import { useStore } from './store';

let latest = new AbortController();

/** Work on the page, ahead of opening something. It lasts until Cancel, or a newer drop or sample. */
export async function beforeOpening<T>(label: string, work: (task: Task) => Promise<T>): Promise<T> {
  latest.abort();
  const own = (latest = new AbortController());
  const { signal } = own;
  const stop = (): void => own.abort();
  client.cancels.addEventListener('cancel', stop, { signal });
  nextOpening().addEventListener('abort', stop, { signal });
  let shown: Progress | undefined;
  const show = (progress: Progress): void => useStore.setState({ progress: (shown = progress) });
  show({ label });
  try {
    return await work(createTask(signal, show));
  } finally {
    stop();
    if (useStore.getState().progress === shown) useStore.setState({ progress: undefined });
  }
}
