import type { Frame } from '../../imaging/frame';
import { reading } from '../errors';
import { cachedFrames } from '../frame-cache';
import { nameOf } from '../paths';
import { readers } from '../platform-readers';
import type { FrameTrack } from '../recording';
import type { SourceFile } from '../source-file';
import { swapRedAndBlue } from './rearrange';

export function readImage(file: SourceFile): Promise<Frame> {
  return reading(file.path, async () => readers.decodeImage(await file.open(), file.page));
}

export function imageTrack(files: SourceFile[], { isBgr = false } = {}): FrameTrack {
  const track: FrameTrack = {
    count: files.length,
    name: (index) => nameOf(files[index].path),
    read: (index) => readImage(files[index]).then((frame) => (isBgr ? swapRedAndBlue(frame) : frame)),
  };
  return cachedFrames(track, { decodesAhead: true });
}
