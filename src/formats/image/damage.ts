/** Decoders' own messages mean nothing to a user; they are kept as the cause. */
export async function orDamaged<T>(decode: () => T | Promise<T>): Promise<T> {
  try {
    return await decode();
  } catch (cause) {
    throw new Error('the image is damaged or cut short', { cause });
  }
}
