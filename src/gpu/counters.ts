/** What has been asked of the device. Tests assert on these, since software GPUs' times mean nothing. */
export interface GpuCounters {
  buffersCreated: number;
  pipelinesCreated: number;
  dispatches: number;
  readbacks: number;
  /** Taken from our pool and not yet given back. */
  buffersInUse: number;
  eventsUploaded: number;
}

function counted<Args extends unknown[], Result>(
  call: (...args: Args) => Result,
  count: () => void,
): (...args: Args) => Result {
  return (...args) => {
    count();
    return call(...args);
  };
}

/** Counts on the device itself, so that the runtime's work is included. */
export function countWork(device: GPUDevice): GpuCounters {
  const counters = {
    buffersCreated: 0,
    pipelinesCreated: 0,
    dispatches: 0,
    readbacks: 0,
    buffersInUse: 0,
    eventsUploaded: 0,
  };
  const createBuffer = device.createBuffer.bind(device);
  device.createBuffer = (descriptor) => {
    counters.buffersCreated++;
    const buffer = createBuffer(descriptor);
    if (descriptor.usage & GPUBufferUsage.MAP_READ)
      buffer.mapAsync = counted(buffer.mapAsync.bind(buffer), () => counters.readbacks++);
    return buffer;
  };
  const countPipeline = (): number => counters.pipelinesCreated++;
  device.createComputePipeline = counted(device.createComputePipeline.bind(device), countPipeline);
  device.createComputePipelineAsync = counted(device.createComputePipelineAsync.bind(device), countPipeline);
  device.createRenderPipeline = counted(device.createRenderPipeline.bind(device), countPipeline);
  const { prototype } = GPUComputePassEncoder;
  const dispatch = Reflect.get(prototype, 'dispatchWorkgroups');
  prototype.dispatchWorkgroups = function (this: GPUComputePassEncoder, ...counts) {
    counters.dispatches++;
    return dispatch.apply(this, counts);
  };
  return counters;
}
