import { countWork, type GpuCounters } from './counters';
import { GpuPass, type PassSource } from './pass';

/** Spare buffers beyond this are destroyed. */
const SPARE_BYTES = 512 * 2 ** 20;

/** Four sizes to each doubling, so that windows of similar event counts share a buffer. */
function bucketOf(bytes: number): number {
  const step = Math.max(2 ** (Math.floor(Math.log2(bytes)) - 2), 256);
  return Math.max(Math.ceil(bytes / step), 1) * step;
}

/** The device, with its pipelines and storage buffers kept for reuse. */
export class Gpu {
  readonly counters: GpuCounters;
  private readonly passes = new Map<PassSource, GpuPass>();
  private readonly spare: GPUBuffer[] = [];

  /** The last readback's buffer, for the next of its size. */
  private staging?: GPUBuffer;

  constructor(readonly device: GPUDevice) {
    this.counters = countWork(device);
  }

  pass(source: PassSource): GpuPass {
    const pass = this.passes.get(source) ?? new GpuPass(this.device, source);
    this.passes.set(source, pass);
    return pass;
  }

  /** A buffer of at least this size, holding anything. Give it back with `release`. */
  acquire(bytes: number): GPUBuffer {
    const limit = this.device.limits.maxStorageBufferBindingSize;
    if (bytes > limit) {
      const needed = Math.ceil(bytes / 2 ** 20);
      throw new Error(`This needs a ${needed} MiB buffer, more than the GPU allows. Use a smaller frame.`);
    }
    const size = Math.min(bucketOf(bytes), limit);
    this.counters.buffersInUse++;
    const index = this.spare.findLastIndex((buffer) => buffer.size === size);
    if (index >= 0) return this.spare.splice(index, 1)[0];
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ label: 'Gpu.pooled', size, usage });
  }

  zeros(bytes: number): GPUBuffer {
    const buffer = this.acquire(bytes);
    this.submit((encoder) => encoder.clearBuffer(buffer));
    return buffer;
  }

  upload(data: ArrayBufferView<ArrayBuffer>): GPUBuffer {
    const buffer = this.acquire(data.byteLength);
    this.device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  }

  /** Safe as soon as the work that uses the buffers is submitted, because the queue keeps order. */
  release(...buffers: GPUBuffer[]): void {
    this.spare.push(...buffers);
    this.counters.buffersInUse -= buffers.length;
    while (this.spare.reduce((bytes, buffer) => bytes + buffer.size, 0) > SPARE_BYTES) {
      this.spare.shift()?.destroy();
    }
  }

  destroySpare(): void {
    for (const buffer of this.spare.splice(0)) buffer.destroy();
    this.staging?.destroy();
    this.staging = undefined;
  }

  async read(buffer: GPUBuffer, bytes: number): Promise<ArrayBuffer> {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const spare = this.staging;
    this.staging = undefined;
    if (spare?.size !== bytes) spare?.destroy();
    const staging =
      spare?.size === bytes ? spare : this.device.createBuffer({ label: 'Gpu.staging', size: bytes, usage });
    this.submit((encoder) => encoder.copyBufferToBuffer(buffer, 0, staging, 0, bytes));
    await staging.mapAsync(GPUMapMode.READ);
    const data = staging.getMappedRange().slice(0);
    staging.unmap();
    this.keepForReading(staging);
    return data;
  }

  submit(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  /** Two reads may overlap. */
  private keepForReading(staging: GPUBuffer): void {
    this.staging?.destroy();
    this.staging = staging;
  }
}
