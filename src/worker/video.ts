import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
} from 'mediabunny';
import type { Job, VideoSpec } from '../contract/jobs';
import type { Task } from '../contract/task';
import type { Engine } from '../engine/engine';
import { pairOf } from '../engine/jobs/dataset-pairs';
import { eachFrame } from '../engine/jobs/each-frame';
import { hasNeighbours } from '../engine/timeline';
import { NOMINAL_INTERVAL_US } from '../formats/recording';
import { type Size, sameSize } from '../imaging/frame';
import { paint } from '../imaging/image-data';

async function startTrack(
  output: Output,
  size: Size,
): Promise<{ size: Size; canvas: OffscreenCanvas; track: CanvasSource }> {
  // Codecs halve the colour's resolution, so they need even sides.
  const [width, height] = [size.width + (size.width % 2), size.height + (size.height % 2)];
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'av1'], { width, height });
  if (!codec) throw new Error('This browser cannot encode a video of this size.');
  const canvas = new OffscreenCanvas(width, height);
  const track = new CanvasSource(canvas, { codec, bitrate: QUALITY_VERY_HIGH });
  output.addVideoTrack(track);
  await output.start();
  return { size, canvas, track };
}

/** The restored sequence as an MP4, at the recording's own frame times. */
export async function* video(engine: Engine, { settings, description }: VideoSpec, task: Task): Job {
  const { recording } = engine;
  const pair = await pairOf(recording, task);
  if (!hasNeighbours(recording)) throw new Error('Only a sequence of frames can become a video.');
  const output = new Output({ format: new Mp4OutputFormat(), target: new BufferTarget() });
  output.setMetadataTags({ comment: description });
  let started: Awaited<ReturnType<typeof startTrack>> | undefined;
  try {
    for await (const { fraction, restore } of eachFrame(
      engine,
      [{ pair, frames: [...pair.names.keys()] }],
      [settings],
      task,
    )) {
      const [result] = await restore();
      const { summary } = result.input;
      started ??= await startTrack(output, summary);
      if (!sameSize(summary, started.size))
        throw new Error(`${summary.name}: its size differs from the first frame's.`);
      const [drawing, context] = [result.output.draw(), started.canvas.getContext('2d')];
      if (context) paint(context, drawing, summary);
      if (drawing instanceof ImageBitmap) drawing.close();
      await started.track.add((summary.timeUs ?? 0) / 1e6, (summary.intervalUs ?? NOMINAL_INTERVAL_US) / 1e6);
      yield { fraction };
    }
    await output.finalize();
    yield { file: new Blob([output.target.buffer ?? ''], { type: 'video/mp4' }) };
  } finally {
    if (output.state === 'started') await output.cancel();
  }
}
