import { damaged } from '../bytes/damage';

export async function orDamaged<T>(decode: () => T | Promise<T>): Promise<T> {
  try {
    return await decode();
  } catch (cause) {
    throw damaged(cause, 'the image is damaged or cut short');
  }
}
