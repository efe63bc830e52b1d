import { COLOUR, type FrameWindow } from '../events/colour-events';
import { type Region, wholeOf } from '../imaging/frame';
import sharedCode from './colour.wgsl?raw';
import gridCode from './colour-grid.wgsl?raw';
import motionCode from './colour-motion.wgsl?raw';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';

const MOTION: PassSource = { label: 'colour-motion', code: sharedCode + motionCode, constants: COLOUR };
const GRID: PassSource = { label: 'colour-grid', code: sharedCode + gridCode, constants: COLOUR };

/** The twin of events/colour-events.ts. The frames go up once, and their motion is found once. */
export class GpuColourEvents {
  private readonly buffers: GPUBuffer[];
  private readonly params: object;

  constructor(
    private readonly gpu: Gpu,
    private readonly window: FrameWindow,
  ) {
    const { frames, size, threshold } = window;
    const frameBytes = 4 * size.width * size.height;
    const pixels = gpu.acquire(COLOUR.FRAMES * frameBytes);
    let intervals = 0;
    for (const [index, frame] of frames.entries()) {
      if (frame) gpu.device.queue.writeBuffer(pixels, index * frameBytes, frame.rgba);
      if (frame && frames[index + 1]) intervals |= 1 << index;
    }
    const blocks = Math.ceil(size.width / COLOUR.BLOCK) * Math.ceil(size.height / COLOUR.BLOCK);
    const searches = (COLOUR.FRAMES - 1) * blocks;
    this.buffers = [pixels, gpu.acquire(8 * searches)];
    this.params = { size: [size.width, size.height], intervals, threshold };
    gpu.pass(MOTION).run(searches, this.params, this.buffers);
  }

  grid(region: Region): GPUBuffer {
    return this.fire(region, COLOUR.CHANNELS);
  }

  /** As i32. */
  netPolarities(): GPUBuffer {
    return this.fire(wholeOf(this.window.size), 1);
  }

  release(): void {
    this.gpu.release(...this.buffers);
  }

  private fire({ left, top, width, height }: Region, channels: number): GPUBuffer {
    const cells = this.gpu.acquire(4 * channels * width * height);
    const place = { corner: [left, top], regionSize: [width, height], netOnly: Number(channels === 1) };
    this.gpu.pass(GRID).run(width * height, { ...this.params, ...place }, [...this.buffers, cells]);
    return cells;
  }
}
