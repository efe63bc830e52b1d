import { lazy, type ReactElement, type ReactNode, Suspense, useEffect, useRef } from 'react';
import { regionWithin } from '../../imaging/inspection';
import { useStore } from '../../state/store';
import styles from './Panes.module.css';
import { actualSize, place } from './placement';
import { useElementSize } from './useElementSize';

const NO_FRAME = { width: 4, height: 3 };
const Gestures = lazy(async () => ({ default: (await import('./Gestures')).Gestures }));

/** A picture that covers a share of the pane, from the left. */
export interface Cover {
  share: number;
  picture: ReactNode;
}

/** Pictures under the zoom and pan that all the panes share. */
export function Viewport({ cover, children }: { cover?: Cover; children: ReactNode }): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const box = useElementSize(ref);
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
      {hasPicture && (
        <Suspense>
          <Gestures target={ref} width={frame.width} height={frame.height} {...placement} />
        </Suspense>
      )}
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
