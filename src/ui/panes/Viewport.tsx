import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import type { Size } from '../../contract/messages';
import { regionWithin } from '../../imaging/inspection';
import type { PictureId } from '../../state/pictures';
import { useStore } from '../../state/store';
import { deferred } from '../widgets/deferred';
import styles from './Panes.module.css';
import { actualSize, place } from './placement';

const NO_FRAME = { width: 4, height: 3 };
const Gestures = deferred('Zooming by the pointer', async () => (await import('./Gestures')).Gestures);

/** A picture that covers a share of the pane, from the left. */
export interface Cover {
  share: number;
  id: PictureId;
  picture: ReactNode;
}

interface Props {
  /** Its own size. */
  box: Size;
  cover?: Cover;
  children: ReactNode;
}

/** Pictures under the zoom and pan that all the panes share. */
export function Viewport({ box, cover, children }: Props): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const frame = useStore((state) => state.input) ?? NO_FRAME;
  const hasPicture = frame !== NO_FRAME;
  const view = useStore((state) => state.view);
  const isDrawing = useStore((state) => state.isDrawingRegion);
  const placement = place(frame, box, view);
  const { left, top, scale, fit } = placement;
  useEffect(() => {
    if (fit > 0) actualSize.zoom = 1 / (fit * devicePixelRatio);
  }, [fit]);

  const region = regionWithin(view.region, frame);
  const sheet = { left, top, width: frame.width * scale, height: frame.height * scale };
  return (
    <div
      ref={ref}
      className={styles.viewport}
      data-tool={isDrawing ? 'region' : view.zoom > 1 ? 'pan' : undefined}
    >
      {hasPicture && <Gestures target={ref} width={frame.width} height={frame.height} {...placement} />}
      {/* Enlarged pixels stay crisp; a reduced picture would alias that way. */}
      <div className={styles.sheet} style={sheet} data-crisp={scale * devicePixelRatio >= 1}>
        {children}
        {cover && (
          <div
            className={styles.cover}
            style={{
              clipPath: `inset(0 ${Math.max(sheet.width + left - cover.share * box.width, 0)}px 0 0)`,
            }}
          >
            {cover.picture}
          </div>
        )}
        {region && (
          <div
            className={styles.region}
            style={{
              left: region.left * scale,
              top: region.top * scale,
              width: region.width * scale,
              height: region.height * scale,
            }}
          />
        )}
      </div>
    </div>
  );
}
