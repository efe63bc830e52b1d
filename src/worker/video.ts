import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
} from 'mediabunny';
import type { Job } from '../contract/jobs';
import type { Settings } from '../contract/settings';
import type { Task } from '../contract/task';
import { hasNeighbours } from '../engine/timeline';
import { NOMINAL_INTERVAL_US } from '../formats/recording';
import { sameSize } from '../imaging/frame';
import type { Context } from './queue';

/** The restored sequence as an MP4, at the recording's own frame times. */
export async function* video(
  context: Context,
  { request, description }: { request: Settings; description: string },
  task: Task,
): Job {
  const { recording } = context.session;
  if (recording.index?.findsFrames) await recording.index.until(() => false, task);
  if (!hasNeighbours(recording)) throw new Error('Only a sequence of frames can become a video.');
  const { times, frames } = recording;
  const pipeline = context.lend();
  const output = new Output({ format: new Mp4OutputFormat(), target: new BufferTarget() });
  try {
    const size = await pipeline.seek(recording, { ...request, frame: 0 }, task);
    // Codecs halve the colour's resolution, so they need even sides.
    const canvas = new OffscreenCanvas(size.width + (size.width % 2), size.height + (size.height % 2));
    const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'av1'], {
      width: canvas.width,
      height: canvas.height,
    });
    if (!codec) throw new Error('This browser cannot encode a video of this size.');
    const track = new CanvasSource(canvas, { codec, bitrate: QUALITY_VERY_HIGH });
    output.addVideoTrack(track);
    output.setMetadataTags({ comment: description });
    await output.start();
    for (let frame = 0; frame < frames.count; frame++) {
      const moment = await pipeline.seek(recording, { ...request, frame }, task);
      if (!sameSize(moment, size))
        throw new Error(`${moment.name}: its size differs from the first frame's.`);
      const { bitmap } = await pipeline.restore({ ...request, frame }, task);
      canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
      bitmap.close();
      await track.add((times[frame] - times[0]) / 1e6, (moment.intervalUs ?? NOMINAL_INTERVAL_US) / 1e6);
      yield { fraction: (frame + 1) / frames.count };
    }
    await output.finalize();
    yield { file: new Blob([output.target.buffer ?? ''], { type: 'video/mp4' }) };
  } finally {
    if (output.state === 'started') await output.cancel();
    context.takeBack(pipeline);
  }
}
