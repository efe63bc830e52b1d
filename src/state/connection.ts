import { proxy, wrap } from 'comlink';
import pLimit from 'p-limit';
import type { Engine } from '../engine/engine';
import type { BackendChoice, Notice } from '../engine/protocol';
import { messageOf } from '../tasks/task';
import { useStore } from './store';

const worker = new Worker(new URL('../engine/worker.ts', import.meta.url), { type: 'module' });
export const engine = wrap<Engine>(worker);

/** Opening, rendering and reading take turns, so that each sees the settings that the last left. */
const turns = pLimit(1);

function backendChoice(): BackendChoice {
  const choice = new URLSearchParams(location.search).get('backend');
  return choice === 'webgpu' || choice === 'cpu' ? choice : 'auto';
}

function onNotice(notice: Notice): void {
  if ('fault' in notice) {
    useStore.setState({
      error: `The GPU failed (${notice.fault}). Reload, or add ?backend=cpu to the address.`,
    });
  } else if (!('recording' in notice) || notice.recording.id === useStore.getState().recording?.id) {
    useStore.setState(notice);
  }
}

async function start(): Promise<void> {
  const failedToLoad = new Promise<never>((_, reject) => {
    worker.addEventListener('error', () => reject(new Error('its worker did not load')));
  });
  try {
    const summary = await Promise.race([engine.start(backendChoice(), proxy(onNotice)), failedToLoad]);
    useStore.setState({ engine: summary });
  } catch (cause) {
    throw new Error(`Evlux could not start: ${messageOf(cause)}. Reload to try again.`, { cause });
  }
}

const started = start();

export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  return turns(() => started.then(work));
}

export function earlierTurns(): Promise<void> {
  return inTurn(() => Promise.resolve());
}
