import { makeShaderDataDefinitions, makeStructuredView, type StructuredView } from 'webgpu-utils';

export interface PassSource {
  label: string;
  /** WGSL with a `main` entry, a uniform `params` at binding 0 and its buffers from binding 1. */
  code: string;
  /** Declared as WGSL constants, so that no number is written in both languages. */
  constants?: Record<string, number>;
}

const WORKGROUP = 256;
const MOST_WORKGROUPS = 65_535;

/**
 * One compute shader. `main` loops with a stride of `groups.x * WORKGROUP`, so that any number of
 * items fits one dispatch.
 */
export class GpuPass {
  private readonly pipeline: GPUComputePipeline;
  private readonly params: StructuredView;
  private readonly paramsBuffer: GPUBuffer;

  constructor(
    private readonly device: GPUDevice,
    { label, code, constants }: PassSource,
  ) {
    const declarations = Object.entries({ ...constants, WORKGROUP }).map(
      ([name, value]) => `const ${name} = ${value};\n`,
    );
    const source = declarations.join('') + code;
    const module = device.createShaderModule({ label, code: source });
    this.pipeline = device.createComputePipeline({ label, layout: 'auto', compute: { module } });
    this.params = makeStructuredView(makeShaderDataDefinitions(source).uniforms.params);
    this.paramsBuffer = device.createBuffer({
      label: `${label}.params`,
      size: this.params.arrayBuffer.byteLength,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
  }

  run(items: number, params: object, buffers: GPUBuffer[]): void {
    const { device, pipeline } = this;
    this.params.set(params);
    device.queue.writeBuffer(this.paramsBuffer, 0, this.params.arrayBuffer);
    const entries = [this.paramsBuffer, ...buffers].map((buffer, binding) => {
      return { binding, resource: { buffer } };
    });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(Math.min(Math.max(Math.ceil(items / WORKGROUP), 1), MOST_WORKGROUPS));
    pass.end();
    device.queue.submit([encoder.finish()]);
  }
}
