import { expose, transfer } from 'comlink';
import type { Frame } from '../../imaging/frame';
import { decodeImage } from '../image/decode';
import { readRows, type StoredColumn } from '../table/stored-rows';
import type { Columns } from '../table/table';

const chores = {
  async decode(blob: Blob): Promise<Frame> {
    const frame = await decodeImage(blob);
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
};

export type Chores = typeof chores;

expose(chores);
