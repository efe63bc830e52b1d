import type { VideoSample, VideoSampleSink } from 'mediabunny';
import type { Frame } from '../../imaging/frame';

/** A picture that has left the decoder. Turning it into RGB is the costly part, and waits until it is wanted. */
export type Decoded = () => Frame;

/** Decoding on for this many frames beats starting again from a key frame. */
const FRAMES_WORTH_SKIPPING = 30;
/** After a step back, so much of what came before is kept for the next steps. */
const [PIXELS_KEPT, FRAMES_KEPT] = [64_000_000, 60];

/** Keeps one decoder running, since frames are mostly asked for in order. */
export class VideoCursor {
  private samples?: AsyncGenerator<VideoSample, void>;
  private next = 0;
  private lastAsked = 0;
  private readonly earlier = new Map<number, Decoded>();

  constructor(
    private readonly sink: VideoSampleSink,
    private readonly starts: number[],
    private readonly pixels: number,
    private readonly take: (sample: VideoSample) => Promise<Decoded>,
  ) {}

  async read(index: number): Promise<Frame> {
    const isStepBack = index < this.lastAsked && index >= this.lastAsked - 4;
    this.lastAsked = index;
    const kept = this.earlier.get(index);
    if (kept) return kept();
    if (isStepBack) {
      this.earlier.clear();
      const count = Math.min(Math.floor(PIXELS_KEPT / this.pixels), FRAMES_KEPT, index);
      // A damaged frame says so when it is wanted itself.
      for (let frame = index - count; frame < index; frame++) {
        const decoded = await this.decode(frame).catch(() => undefined);
        if (!decoded) break;
        this.earlier.set(frame, decoded);
      }
    }
    return (await this.decode(index))();
  }

  close(): void {
    void this.samples?.return();
  }

  private async decode(index: number): Promise<Decoded> {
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
        return await this.take(sample);
      } finally {
        sample.close();
      }
    }
  }
}
