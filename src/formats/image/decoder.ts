/** A worker, so that the next frame is decoded while a network runs on this one. */
import { expose, transfer } from 'comlink';
import { decodeImage } from './decode';

expose(async (blob: Blob) => {
  const frame = await decodeImage(blob);
  return transfer(frame, [frame.rgba.buffer, ...(frame.deep ? [frame.deep.buffer] : [])]);
});
