export function adapterName({ vendor, architecture, description }: GPUAdapterInfo): string {
  return description || `${vendor} ${architecture}`.trim() || 'unnamed adapter';
}

export function isSoftware(info: GPUAdapterInfo): boolean {
  return info.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic render/i.test(adapterName(info));
}
