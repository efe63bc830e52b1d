import { type Size, sameSize } from '../imaging/frame';
import type { Gpu } from './gpu';
import code from './presenter.wgsl?raw';

/** Turns a buffer of RGBA pixels into an ImageBitmap without reading it back. */
export class Presenter {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private readonly context: GPUCanvasContext;
  private readonly configuration: GPUCanvasConfiguration;
  private readonly pipeline: GPURenderPipeline;

  constructor(private readonly gpu: Gpu) {
    const { device } = gpu;
    const context = this.canvas.getContext('webgpu');
    if (!context) throw new Error('this browser cannot draw with WebGPU in a worker');
    const format = navigator.gpu.getPreferredCanvasFormat();
    this.configuration = { device, format };
    context.configure(this.configuration);
    this.context = context;
    const module = device.createShaderModule({ label: 'Presenter', code });
    this.pipeline = device.createRenderPipeline({
      label: 'Presenter',
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format }] },
    });
  }

  present(pixels: GPUBuffer, size: Size): ImageBitmap {
    const { gpu, canvas, context, pipeline } = this;
    // Firefox unconfigures the canvas with each bitmap. WebKit rebuilds its buffers on each `configure`.
    if (context.getConfiguration?.() === null) context.configure(this.configuration);
    if (!sameSize(canvas, size)) Object.assign(canvas, { width: size.width, height: size.height });
    const width = gpu.upload(Uint32Array.of(size.width));
    const entries = [width, pixels].map((buffer, binding) => ({ binding, resource: { buffer } }));
    gpu.submit((encoder) => {
      const view = context.getCurrentTexture().createView();
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, gpu.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.draw(3);
      pass.end();
    });
    gpu.release(width);
    return canvas.transferToImageBitmap();
  }
}
