import { expose, transfer } from 'comlink';
import type { Frame } from '../../imaging/frame';
import { decodeImage } from '../image/decode';

const chores = {
  async decode(blob: Blob): Promise<Frame> {
    const frame = await decodeImage(blob);
    return transfer(frame, [frame.rgba.buffer, ...(frame.deep ? [frame.deep.buffer] : [])]);
  },
  async read(blob: Blob): Promise<ArrayBuffer> {
    const bytes = await blob.arrayBuffer();
    return transfer(bytes, [bytes]);
  },
};

export type Chores = typeof chores;

expose(chores);
