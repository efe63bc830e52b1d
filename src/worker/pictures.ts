/** How a drawing crosses to the page. */
import type { Drawing } from '../backends/backend';
import { MOST_PIXELS_COPIED, type Picture } from '../contract/messages';
import type { FrameMap } from '../engine/inspection';
import { imageDataOf } from '../imaging/image-data';

/** A bitmap costs three copies where plain pixels cost one, but the page can draw it reduced. */
async function imageOf(drawing: Drawing): Promise<Picture['image']> {
  if (!('rgba' in drawing)) return drawing;
  const { rgba, width, height } = drawing;
  return width * height > MOST_PIXELS_COPIED
    ? createImageBitmap(imageDataOf(drawing))
    : { width, height, rgba: rgba.slice() };
}

export async function toPicture(
  source: Drawing | FrameMap | undefined | false,
): Promise<Picture | undefined> {
  if (!source) return undefined;
  return 'values' in source
    ? { image: await imageOf(source.frame), values: source.values }
    : { image: await imageOf(source) };
}

export function transferablesOf(pictures: (Picture | undefined)[]): Transferable[] {
  return pictures.flatMap((picture): Transferable[] => {
    const image = picture?.image;
    if (image instanceof ImageBitmap) return [image];
    return image?.rgba ? [image.rgba.buffer] : [];
  });
}
