import type { Drawing } from '../backends/backend';
import type { Picture } from '../contract/messages';
import type { FrameMap } from '../engine/inspection';

export function toBitmap(drawing: Drawing): Promise<ImageBitmap> {
  if (!('rgba' in drawing)) return Promise.resolve(drawing);
  const { rgba, width, height } = drawing;
  return createImageBitmap(
    new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), width, height),
  );
}

export async function toPicture(
  source: Drawing | FrameMap | undefined | false,
): Promise<Picture | undefined> {
  if (!source) return undefined;
  return 'values' in source
    ? { bitmap: await toBitmap(source.frame), values: source.values }
    : { bitmap: await toBitmap(source) };
}

export function bitmapsOf(pictures: (Picture | undefined)[]): ImageBitmap[] {
  return pictures.flatMap((picture) => picture?.bitmap ?? []);
}
