/** Counter-based random bits (the PCG output permutation). gpu/simulation.wgsl has the same. */
export function hash(value: number): number {
  const state = (Math.imul(value, 747796405) + 2891336453) >>> 0;
  const word = Math.imul((state >>> ((state >>> 28) + 4)) ^ state, 277803737);
  return ((word >>> 22) ^ word) >>> 0;
}

/** The `index`th standard normal number of the stream `key`. */
export function gaussian(key: number, index: number): number {
  const first = hash(key ^ hash(index));
  const radius = Math.sqrt(-2 * Math.log((first + 1) / 2 ** 32));
  return radius * Math.cos((2 * Math.PI * hash(first)) / 2 ** 32);
}
