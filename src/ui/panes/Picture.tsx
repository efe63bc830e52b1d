import { type ReactElement, useEffect, useRef } from 'react';
import { MOST_PIXELS_COPIED, type Size } from '../../contract/messages';
import { paint } from '../../imaging/image-data';
import { drawableOf, type PictureId, pictureOf, watchPictures } from '../../state/pictures';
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

/** A large picture is halved as often as the screen cannot tell, since a canvas holds it twice more. */
function sizeOn(canvas: HTMLCanvasElement, { width, height }: Size): Size {
  if (width * height <= MOST_PIXELS_COPIED) return { width, height };
  const shown = Math.max((canvas.parentElement?.clientWidth ?? width) * devicePixelRatio, 1);
  const factor = 2 ** Math.max(Math.floor(Math.log2(width / shown)), 0);
  return { width: Math.ceil(width / factor), height: Math.ceil(height / factor) };
}

function draw(
  canvas: HTMLCanvasElement,
  id: PictureId,
  under: PictureId | undefined,
  underFilter: string,
): void {
  const image = pictureOf(id);
  const background = under && pictureOf(under);
  const context = canvas.getContext('2d');
  canvas.hidden = !image;
  if (!image || !context) return;
  const { width, height } = sizeOn(canvas, image);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  Object.assign(context, { globalCompositeOperation: 'copy', filter: 'none', imageSmoothingQuality: 'high' });
  paint(context, image);
  if (!background) return;
  Object.assign(context, { globalCompositeOperation: 'screen', filter: underFilter });
  context.drawImage(drawableOf(background), 0, 0, width, height);
}

/** Draws as soon as a picture arrives, without waiting for React. */
export function Picture({ id, label, isPhoto, under }: Props): ReactElement {
  const ref = useRef<HTMLCanvasElement>(null);
  const filter = useStore(({ view }) => exposureFilter(view.exposure));
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return undefined;
    const redraw = (changed: PictureId): void => {
      if (changed === id || changed === under) draw(canvas, id, under, filter);
    };
    redraw(id);
    const zooming = new ResizeObserver(() => {
      const image = pictureOf(id);
      if (image && sizeOn(canvas, image).width !== canvas.width) redraw(id);
    });
    zooming.observe(canvas);
    const stop = watchPictures(redraw);
    return () => {
      zooming.disconnect();
      stop();
    };
  }, [id, under, filter]);
  return <canvas ref={ref} aria-label={label} style={{ filter: isPhoto ? filter : undefined }} />;
}
