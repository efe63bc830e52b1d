export type PaneId = 'input' | 'events' | 'output' | 'reference';

/** Bitmaps stay out of the store. Each is owned here, and closed when it is replaced. */
const pictures = new Map<PaneId, ImageBitmap | undefined>();
const listeners = new Set<(pane: PaneId) => void>();

export function pictureOf(pane: PaneId): ImageBitmap | undefined {
  return pictures.get(pane);
}

export function showPicture(pane: PaneId, bitmap: ImageBitmap | undefined): void {
  pictures.get(pane)?.close();
  pictures.set(pane, bitmap);
  for (const listener of listeners) listener(pane);
}

export function watchPictures(listener: (pane: PaneId) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
