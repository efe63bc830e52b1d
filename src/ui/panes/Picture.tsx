import { type ReactElement, useEffect, useRef } from 'react';
import { type PictureId, pictureOf, watchPictures } from '../../state/pictures';
import { useStore } from '../../state/store';

interface Props {
  id: PictureId;
  label: string;
  /** Whether the display exposure applies. It means nothing to a false-colour map. */
  isPhoto?: boolean;
  /** A photo to show through the black of this picture. */
  under?: PictureId;
}

function exposureFilter(stops: number): string {
  return stops === 0 ? 'none' : `brightness(${2 ** (stops / 2.2)})`;
}

function draw(
  canvas: HTMLCanvasElement,
  id: PictureId,
  under: PictureId | undefined,
  underFilter: string,
): void {
  const bitmap = pictureOf(id);
  const background = under && pictureOf(under);
  const context = canvas.getContext('2d');
  canvas.hidden = !bitmap;
  if (!bitmap || !context) return;
  const { width, height } = bitmap;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  Object.assign(context, { globalCompositeOperation: 'copy', filter: 'none' }).drawImage(bitmap, 0, 0);
  if (background)
    Object.assign(context, { globalCompositeOperation: 'screen', filter: underFilter }).drawImage(
      background,
      0,
      0,
    );
}

/** Draws as soon as a bitmap arrives, without waiting for React. */
export function Picture({ id, label, isPhoto, under }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const filter = useStore(({ view }) => exposureFilter(view.exposure));
  useEffect(() => {
    const redraw = (changed: PictureId): void => {
      if (canvas.current && (changed === id || changed === under)) draw(canvas.current, id, under, filter);
    };
    redraw(id);
    return watchPictures(redraw);
  }, [id, under, filter]);
  return <canvas ref={canvas} aria-label={label} style={{ filter: isPhoto ? filter : undefined }} />;
}
