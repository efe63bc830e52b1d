import type { Picture } from '../contract/messages';

/** `input`, `events`, `output` and `reference`; the layers over those; and a study's cells. */
export type PictureId = string;

/** Bitmaps stay out of the store. Each is owned here, and closed when it is replaced. */
const pictures = new Map<PictureId, Picture>();
const listeners = new Set<(id: PictureId) => void>();

export function pictureOf(id: PictureId): ImageBitmap | undefined {
  return pictures.get(id)?.bitmap;
}

export function valuesOf(id: PictureId): Float32Array | undefined {
  return pictures.get(id)?.values;
}

export function pictureCount(): number {
  return pictures.size;
}

export function showPicture(id: PictureId, picture: Picture | undefined): void {
  if (!picture && !pictures.has(id)) return;
  pictureOf(id)?.close();
  if (picture) pictures.set(id, picture);
  else pictures.delete(id);
  for (const listener of listeners) listener(id);
}

export function watchPictures(listener: (id: PictureId) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
