import type { Events } from '../events/events';
import type { Frame } from '../imaging/frame';
import type { Hdf5File } from './hdf5/contents';
import type { Layout } from './table/layout';
import type { StoredColumn } from './table/stored-rows';
import type { Columns } from './table/table';

/** The reading that differs between a browser, which gives it to helper workers, and Node. */
export interface Readers {
  decodeImage(blob: Blob, page?: number): Promise<Frame>;
  readBytes(blob: Blob, from: number, to: number): Promise<Uint8Array<ArrayBuffer>>;
  readRows(columns: StoredColumn[], first: number, end: number): Promise<Columns>;
  readEvents(columns: StoredColumn[], first: number, end: number, layout: Layout): Promise<Events>;
  openHdf5(blob: Blob): Promise<Hdf5File>;
}

/** Those of the platform that this thread runs on. */
export let readers: Readers;

export function setReaders(given: Readers): void {
  readers = given;
}
