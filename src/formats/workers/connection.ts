/** A network blocks the engine's thread, and even a file's bytes stop arriving. Other workers go on. */

import { type Remote, wrap } from 'comlink';
import type { Events } from '../../events/events';
import type { Frame } from '../../imaging/frame';
import { NOT_LOADED } from '../errors';
import type { Layout } from '../table/layout';
import type { StoredColumn } from '../table/stored-rows';
import type { Columns } from '../table/table';
import type { ReaderApi } from './worker';

/** One each, so that no read waits for a large image. */
type Helper = 'decode' | 'read';

const helpers = new Map<Helper, { remote: Remote<ReaderApi>; failures: Set<(error: Error) => void> }>();

function ask<T>(name: Helper, call: (remote: Remote<ReaderApi>) => Promise<T>): Promise<T> {
  let helper = helpers.get(name);
  if (!helper) {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const failures = new Set<(error: Error) => void>();
    worker.addEventListener('error', () => {
      helpers.delete(name);
      for (const fail of failures) fail(new Error(NOT_LOADED));
    });
    helper = { remote: wrap<ReaderApi>(worker), failures };
    helpers.set(name, helper);
  }
  const { remote, failures } = helper;
  return new Promise((resolve, reject) => {
    failures.add(reject);
    void call(remote)
      .then(resolve, reject)
      .finally(() => failures.delete(reject));
  });
}

export function decodeInWorker(blob: Blob, page?: number): Promise<Frame> {
  return ask('decode', (remote) => remote.decode(blob, page));
}

export function readRowsInWorker(columns: StoredColumn[], first: number, end: number): Promise<Columns> {
  return ask('read', (remote) => remote.rows(columns, first, end));
}

export function readEventsInWorker(
  columns: StoredColumn[],
  first: number,
  end: number,
  layout: Layout,
): Promise<Events> {
  return ask('read', (remote) => remote.events(columns, first, end, layout));
}

export async function readInWorker(blob: Blob, from: number, to: number): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await ask('read', (remote) => remote.read(blob.slice(from, to))));
}
