import { expose, transfer } from 'comlink';
import { buffersOf, type Events } from '../../events/events';
import type { Frame } from '../../imaging/frame';
import { BROWSER_CODECS } from '../image/browser-codecs';
import { decodeImage } from '../image/decode';
import type { Layout } from '../table/layout';
import { readEvents, readRows, type StoredColumn } from '../table/stored-rows';
import type { Columns } from '../table/table';

const api = {
  async decode(blob: Blob, page?: number): Promise<Frame> {
    const frame = await decodeImage(BROWSER_CODECS, blob, page);
    return transfer(frame, [frame.rgba.buffer, ...(frame.deep ? [frame.deep.buffer] : [])]);
  },
  async read(blob: Blob): Promise<ArrayBuffer> {
    const bytes = await blob.arrayBuffer();
    return transfer(bytes, [bytes]);
  },
  async rows(columns: StoredColumn[], first: number, end: number): Promise<Columns> {
    const values = await readRows(columns, first, end);
    return transfer(
      values,
      values.map(({ buffer }) => buffer),
    );
  },
  async events(columns: StoredColumn[], first: number, end: number, layout: Layout): Promise<Events> {
    const events = await readEvents(columns, first, end, layout);
    return transfer(events, buffersOf(events));
  },
};

export type ReaderApi = typeof api;

expose(api);
