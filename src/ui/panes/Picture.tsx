import { type ReactElement, useEffect, useRef } from 'react';
import { type PaneId, pictureOf, watchPictures } from '../../state/pictures';
import { useStore } from '../../state/store';
import styles from './Panes.module.css';
import { useElementSize } from './useElementSize';

interface Props {
  pane: PaneId;
  label: string;
  /** A picture to show through the black of this one. */
  under?: PaneId;
}

function draw(canvas: HTMLCanvasElement, pane: PaneId, under: PaneId | undefined): void {
  const bitmap = pictureOf(pane);
  const background = under && pictureOf(under);
  const context = canvas.getContext('2d');
  canvas.hidden = !bitmap;
  if (!bitmap || !context) return;
  const { width, height } = bitmap;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.globalCompositeOperation = 'copy';
  context.drawImage(bitmap, 0, 0);
  context.globalCompositeOperation = 'screen';
  if (background) context.drawImage(background, 0, 0);
}

/** Draws as soon as a bitmap arrives, without waiting for React. */
export function Picture({ pane, label, under }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const box = useElementSize(canvas);
  const moment = useStore((state) => state.moment);
  useEffect(() => {
    const redraw = (changed?: PaneId): void => {
      if (canvas.current && (changed === pane || changed === under)) draw(canvas.current, pane, under);
    };
    redraw(pane);
    return watchPictures(redraw);
  }, [pane, under]);
  // Enlarged pixels stay crisp; a reduced picture would alias that way.
  const scale = moment
    ? Math.min(box.width / moment.width, box.height / moment.height) * devicePixelRatio
    : 1;
  return <canvas ref={canvas} aria-label={label} className={scale >= 1 ? styles.crisp : undefined} />;
}
