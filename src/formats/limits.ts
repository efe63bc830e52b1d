/** Past these, a file is refused at once. docs/formats.md lists them. */
export const LIMITS = {
  filesPerDrop: 2_000_000,
  pixelsPerFrame: 110_000_000,
  sensorSide: 8192,
  /** One packet, chunk or array that has to be held whole, once decompressed. */
  decompressedBytes: 2 ** 30,
  eventsPerWindow: 60_000_000,
} as const;

export function assertFrameFits(width: number, height: number): void {
  if (!(width >= 1 && height >= 1)) throw new Error(`a frame claims a size of ${width}×${height}`);
  if (width * height > LIMITS.pixelsPerFrame) {
    const limit = LIMITS.pixelsPerFrame / 1e6;
    throw new Error(`its ${width}×${height} frame is over the limit of ${limit} megapixels. Reduce it first`);
  }
}

export function assertBlockFits(bytes: number): void {
  if (!(bytes <= LIMITS.decompressedBytes)) {
    throw new Error(
      'one block in it is over the limit of 1 GiB. If it is not damaged, unzip it or save it uncompressed',
    );
  }
}

export function assertFileCount(count: number): void {
  if (count > LIMITS.filesPerDrop) {
    throw new Error(
      `That is over the limit of ${LIMITS.filesPerDrop / 1e6} million files. Drop one part of it.`,
    );
  }
}

export function assertSensorFits(width: number, height: number): void {
  if (Math.max(width, height) > LIMITS.sensorSide) {
    throw new Error(
      `it claims a ${width}×${height} sensor, over the limit of ${LIMITS.sensorSide} pixels a side`,
    );
  }
}
