import { type ReactElement, useSyncExternalStore } from 'react';
import { type PictureId, pictureOf, valuesOf, watchPictures } from '../../state/pictures';
import { useStore } from '../../state/store';
import type { Point } from './placement';

const probe = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });

function valueAt(id: PictureId, cursor: Point): string {
  const image = pictureOf(id);
  // A preview, or another model's picture, may be smaller than the frame.
  const scale = image ? image.width / (useStore.getState().input?.width ?? image.width) : 1;
  const [x, y] = [Math.floor(cursor.x * scale), Math.floor(cursor.y * scale)];
  if (!image || !probe || x >= image.width || y >= image.height) return '';
  const pixel = y * image.width + x;
  const value = valuesOf(id)?.[pixel];
  if (value !== undefined) return String(Number(value.toFixed(2)));
  if (!(image instanceof ImageBitmap))
    return (image.rgba?.subarray(4 * pixel, 4 * pixel + 3) ?? [0, 0, 0]).join(' ');
  probe.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  return probe.getImageData(0, 0, 1, 1).data.subarray(0, 3).join(' ');
}

/** The picture's own value, whatever the display exposure. */
export function CursorReadout({ id }: { id: PictureId }): ReactElement | null {
  const cursor = useStore((state) => state.cursor);
  const value = useSyncExternalStore(watchPictures, () => (cursor ? valueAt(id, cursor) : ''));
  if (!cursor || !value) return null;
  return (
    <span data-cursor-readout>
      <small>
        {cursor.x}, {cursor.y}
      </small>{' '}
      {value}
    </span>
  );
}
