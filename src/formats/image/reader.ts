import type { Frame } from '../../imaging/frame';
import { reading } from '../errors';
import { cachedFrames } from '../frame-cache';
import { nameOf } from '../paths';
import type { FrameTrack } from '../recording';
import type { SourceFile } from '../source-file';
import { decodeInWorker } from '../workers/connection';

export function readImage(file: SourceFile): Promise<Frame> {
  return reading(file.path, async () => decodeInWorker(await file.open()));
}

export function imageTrack(files: SourceFile[]): FrameTrack {
  const track: FrameTrack = {
    count: files.length,
    name: (index) => nameOf(files[index].path),
    read: (index) => readImage(files[index]),
  };
  return cachedFrames(track, { decodesAhead: true });
}
