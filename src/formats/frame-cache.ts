import { LRUCache } from 'lru-cache';
import { bytesOf, type Frame } from '../imaging/frame';
import type { FrameTrack } from './recording';

/** Enough for a frame and both its neighbours at 12 megapixels. */
const CACHE_BYTES = 160 * 2 ** 20;
const CACHE_FRAMES = 64;

export function cachedFrames(track: FrameTrack): FrameTrack {
  const cache = new LRUCache<number, Frame>({
    max: CACHE_FRAMES,
    maxSize: CACHE_BYTES,
    sizeCalculation: (frame) => Math.min(bytesOf(frame), CACHE_BYTES),
  });
  return {
    get count() {
      return track.count;
    },
    name: (index) => track.name(index),
    async read(index) {
      const frame = cache.get(index) ?? (await track.read(index));
      cache.set(index, frame);
      return frame;
    },
  };
}
