import {
  BlobSource,
  EncodedPacketSink,
  Input,
  type InputVideoTrack,
  MATROSKA,
  MP4,
  QTFF,
  type VideoSample,
  VideoSampleSink,
  WEBM,
} from 'mediabunny';
import type { Task } from '../../contract/task';
import type { Frame } from '../../imaging/frame';
import { damaged } from '../bytes/damage';
import { reading } from '../errors';
import { cachedFrames } from '../frame-cache';
import { drawFrame } from '../image/browser';
import { assertFrameFits } from '../limits';
import { nameOf } from '../paths';
import type { Recording } from '../recording';
import type { SourceFile } from '../source-file';

/** Decoding on for this many frames beats starting again from a key frame. */
const FRAMES_WORTH_SKIPPING = 30;

/** In seconds, in display order. An edit list can place frames before zero; those are never shown. */
async function frameStarts(track: InputVideoTrack, task: Task): Promise<number[]> {
  const starts = new Set<number>();
  for await (const packet of new EncodedPacketSink(track).packets(undefined, undefined, {
    metadataOnly: true,
  })) {
    if (packet.timestamp + packet.duration / 2 >= 0) starts.add(packet.timestamp);
    await task.step('Listing frames');
  }
  return [...starts].sort((a, b) => a - b);
}

/** Upright, but in the stored pixels: stretching them to a display shape would misalign events. */
function frameOf(sample: VideoSample): Frame {
  const { codedWidth, codedHeight, rotation } = sample;
  const [width, height] = rotation % 180 === 0 ? [codedWidth, codedHeight] : [codedHeight, codedWidth];
  return drawFrame({ width, height }, (context) => sample.draw(context, 0, 0, width, height));
}

/** Keeps one decoder running, since frames are mostly asked for in order. */
class VideoCursor {
  private samples?: AsyncGenerator<VideoSample, void>;
  private next = 0;

  constructor(
    private readonly sink: VideoSampleSink,
    private readonly starts: number[],
  ) {}

  async read(index: number): Promise<Frame> {
    if (!this.samples || index < this.next || index > this.next + FRAMES_WORTH_SKIPPING) {
      this.close();
      this.samples = this.sink.samples(this.starts[index]);
    }
    const earliest = index === 0 ? -Infinity : (this.starts[index - 1] + this.starts[index]) / 2;
    // If this read fails, the next one starts afresh.
    this.next = Infinity;
    for (;;) {
      const { value: sample } = await this.samples.next();
      if (!sample) throw new Error(`frame ${index} does not decode; the video is damaged or cut short`);
      try {
        if (sample.timestamp < earliest) continue;
        this.next = index + 1;
        return frameOf(sample);
      } finally {
        sample.close();
      }
    }
  }

  close(): void {
    void this.samples?.return();
  }
}

async function readTrack(input: Input, path: string, task: Task): Promise<Recording> {
  const track = await input.getPrimaryVideoTrack().catch((cause: unknown) => {
    throw damaged(cause, 'the video is damaged, or cut short before its index');
  });
  if (!track) throw new Error('it has no video track');
  if (!(await track.canDecode())) {
    const codec = track.codec?.toUpperCase() ?? String(track.internalCodecId);
    throw new Error(
      `this browser cannot decode its codec, ${codec}. Convert it with "ffmpeg -i IN out.webm"`,
    );
  }
  assertFrameFits(track.displayWidth, track.displayHeight);
  const starts = await frameStarts(track, task);
  if (starts.length === 0) throw new Error('it has no frames');
  const cursor = new VideoCursor(new VideoSampleSink(track), starts);
  return {
    name: nameOf(path),
    format: `${(await input.getFormat()).name} video`,
    isSequence: true,
    times: starts.map((seconds) => Math.round(seconds * 1e6)),
    frames: cachedFrames({
      count: starts.length,
      name: (index) => `frame ${index}`,
      read: (index) => reading(path, () => cursor.read(index)),
    }),
    close() {
      cursor.close();
      input.dispose();
    },
  };
}

export function openVideo(file: SourceFile, task: Task): Promise<Recording> {
  return reading(file.path, async () => {
    const input = new Input({
      source: new BlobSource(await file.open()),
      formats: [MP4, QTFF, WEBM, MATROSKA],
    });
    try {
      return await readTrack(input, file.path, task);
    } catch (error) {
      input.dispose();
      throw error;
    }
  });
}
