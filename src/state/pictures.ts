import type { Picture } from '../contract/messages';
import { paint } from '../imaging/image-data';

/** `input`, `events`, `output` and `reference`; the layers over those; and a study's cells. */
export type PictureId = string;

/** Pictures stay out of the store. Each is owned here, and closed when it is replaced. */
const pictures = new Map<PictureId, Picture>();
const listeners = new Set<(id: PictureId) => void>();

export function pictureOf(id: PictureId): Picture['image'] | undefined {
  return pictures.get(id)?.image;
}

export function drawableOf(image: Picture['image']): ImageBitmap | OffscreenCanvas {
  if (image instanceof ImageBitmap) return image;
  const canvas = new OffscreenCanvas(image.width, image.height);
  const context = canvas.getContext('2d');
  if (context) paint(context, image);
  return canvas;
}

export function closePicture(picture: Picture | undefined): void {
  if (picture?.image instanceof ImageBitmap) picture.image.close();
}

export function valuesOf(id: PictureId): Float32Array | undefined {
  return pictures.get(id)?.values;
}

export function pictureCount(): number {
  return pictures.size;
}

export function showPicture(id: PictureId, picture: Picture | undefined): void {
  if (!picture && !pictures.has(id)) return;
  closePicture(pictures.get(id));
  if (picture) pictures.set(id, picture);
  else pictures.delete(id);
  for (const listener of listeners) listener(id);
}

export function watchPictures(listener: (id: PictureId) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
