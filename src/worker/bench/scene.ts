import type { SourceBlob } from '../../contract/messages';
import { randomEvents } from '../../engine/smoke-test';
import { eventsNpy } from '../../formats/npy/writer';
import type { Size } from '../../imaging/frame';

export interface SceneSpec extends Size {
  frames: number;
  /** In each frame's window, which spans two intervals. */
  events: number;
}

const START_US = 1_700_000_000_000_000;
/** So short that the recording's own rate never holds playback back. */
const INTERVAL_US = 2000;

/** The files of a recording: a pan across the photo as dark and normal PNG frames, and random events. */
export async function sceneFiles(photo: Blob, spec: SceneSpec): Promise<SourceBlob[]> {
  const { width, height, frames } = spec;
  const bitmap = await createImageBitmap(photo);
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { alpha: false, willReadFrequently: true });
  if (!context) throw new Error('This browser has no canvas to draw the scene on.');
  const events = randomEvents((spec.events * frames) / 2, spec, frames * INTERVAL_US, START_US);
  const files = [{ path: 'Benchmark/low/events.npy', blob: eventsNpy(events) }];
  for (let frame = 0; frame < frames; frame++) {
    for (const [folder, globalAlpha] of [
      ['high', 1],
      ['low', 0.1],
    ] as const) {
      context.clearRect(0, 0, width, height);
      Object.assign(context, { globalAlpha }).drawImage(bitmap, -frame, 0, width + frames, height);
      const path = `Benchmark/${folder}/${START_US + frame * INTERVAL_US}.png`;
      files.push({ path, blob: await canvas.convertToBlob() });
    }
  }
  bitmap.close();
  return files;
}
