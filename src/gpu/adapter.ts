export function adapterName({ vendor, architecture, description }: GPUAdapterInfo): string {
  return description || `${vendor} ${architecture}`.trim() || 'unnamed adapter';
}

export function isSoftware(info: GPUAdapterInfo): boolean {
  return info.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic render/i.test(adapterName(info));
}

/** Longer than two frames of a screen, and far shorter than Firefox's timer of 100 ms. */
const SLOW_WAIT_MS = 40;
const WAITS = 4;

/** Whether even an idle GPU takes long to report back. Playback and every score would wait for that. */
export async function isSlowToAnswer(adapter: GPUAdapter): Promise<boolean> {
  const device = await adapter.requestDevice();
  try {
    for (let wait = 0; wait < WAITS; wait++) {
      const began = performance.now();
      device.queue.submit([device.createCommandEncoder().finish()]);
      await device.queue.onSubmittedWorkDone();
      // The first wait may begin just before such a timer fires.
      if (wait > 0 && performance.now() - began < SLOW_WAIT_MS) return false;
    }
    return true;
  } finally {
    device.destroy();
  }
}
