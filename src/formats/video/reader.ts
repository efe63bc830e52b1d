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
import { damaged } from '../bytes/damage';
import { reading } from '../errors';
import { cachedFrames } from '../frame-cache';
import { drawFrame } from '../image/browser';
import { upright } from '../image/rearrange';
import { assertFrameFits } from '../limits';
import { nameOf } from '../paths';
import type { Recording } from '../recording';
import type { Report } from '../report';
import type { SourceFile } from '../source-file';
import { noteCutShort, type ReadContext } from '../streams/stream';
import { type Decoded, VideoCursor } from './cursor';
import { isCutShort } from './cut';
import { type Coding, frameOfPlanes, isKnownFormat } from './pixels';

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

const ORIENTATIONS = { 0: 1, 90: 6, 180: 3, 270: 8 };

/** Upright, but in the stored pixels: stretching them to a display shape would misalign events. */
async function frameOf(sample: VideoSample, coding: Coding, onConverted: () => void): Promise<Decoded> {
  const { format, rotation } = sample;
  const { width, height } = sample.visibleRect;
  if (!isKnownFormat(format)) {
    onConverted();
    const size = rotation % 180 === 0 ? { width, height } : { width: height, height: width };
    const frame = drawFrame(size, (context) => sample.draw(context, 0, 0, size.width, size.height));
    return () => frame;
  }
  const bytes = new Uint8Array(sample.allocationSize());
  const layout = await sample.copyTo(bytes);
  if (layout.length === 1 && coding.matrix !== 'bt709' && coding.matrix !== 'rgb') onConverted();
  return () =>
    upright(frameOfPlanes({ format, bytes, layout, width, height }, coding), ORIENTATIONS[rotation]);
}

/** A graphics card's decoder may keep a picture's planes to itself, and give only its own RGB. */
async function sinkOf(track: InputVideoTrack): Promise<VideoSampleSink> {
  const software = { hardwareAcceleration: 'prefer-software' } as const;
  const config = await track.getDecoderConfig();
  const { supported } = config ? await VideoDecoder.isConfigSupported({ ...config, ...software }) : {};
  return new VideoSampleSink(track, supported ? software : {});
}

async function readTrack(input: Input, context: ReadContext, task: Task): Promise<Recording> {
  const { path, report } = context;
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
  if (starts.length === 0) throw new Error('it has no frames, or is cut short before the first');
  const coding = await track.getColorSpace();
  const onConverted = (): void =>
    report.note(`This browser turned ${path} into RGB itself, so the colours may not be the stored ones.`);
  const cursor = new VideoCursor(
    await sinkOf(track),
    starts,
    track.displayWidth * track.displayHeight,
    (sample) => frameOf(sample, coding, onConverted),
  );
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

export function openVideo(file: SourceFile, report: Report, task: Task): Promise<Recording> {
  return reading(file.path, async () => {
    if (!('VideoDecoder' in globalThis))
      throw new Error(
        'video needs a browser with a video decoder for pages to use. Save the frames as PNG: "ffmpeg -i IN %06d.png"',
      );
    const context = { path: file.path, report };
    const blob = await file.open(task);
    if (await isCutShort(blob)) noteCutShort(context);
    const input = new Input({
      source: new BlobSource(blob),
      formats: [MP4, QTFF, WEBM, MATROSKA],
    });
    try {
      return await readTrack(input, context, task);
    } catch (error) {
      input.dispose();
      throw error;
    }
  });
}
