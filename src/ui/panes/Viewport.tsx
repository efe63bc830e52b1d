import { useGesture } from '@use-gesture/react';
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { WHOLE_FRAME } from '../../engine/look';
import { regionWithin } from '../../imaging/inspection';
import { changeLook, panTo, setRegion, zoomBy } from '../../state/lab/looking';
import { useStore } from '../../state/store';
import styles from './Panes.module.css';
import { actualSize, type Point, place, regionBetween } from './placement';
import { useElementSize } from './useElementSize';

const NO_FRAME = { width: 4, height: 3 };
/** Of the wheel's travel, for a doubling. */
const DOUBLING_PIXELS = 250;

/** A picture that covers a share of the pane, from the left. */
export interface Cover {
  share: number;
  picture: ReactNode;
}

/** Pictures under the zoom and pan that all the panes share. */
export function Viewport({ cover, children }: { cover?: Cover; children: ReactNode }): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const box = useElementSize(ref);
  const frame = useStore((state) => state.moment) ?? NO_FRAME;
  const look = useStore((state) => state.look);
  const isDrawing = useStore((state) => state.isDrawingRegion);
  const { left, top, scale, fit } = place(frame, box, look);
  useEffect(() => {
    if (fit > 0) actualSize.zoom = 1 / (fit * devicePixelRatio);
  }, [fit]);

  const inFrame = ([x, y]: [number, number]): Point => {
    const corner = ref.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
    return { x: (x - corner.x - left) / scale, y: (y - corner.y - top) / scale };
  };
  const zoomAbout = (factor: number, client: [number, number]): void => {
    const { x, y } = inFrame(client);
    zoomBy(factor, { x: x / frame.width, y: y / frame.height });
  };
  const point = ({ clientX, clientY }: MouseEvent): void => {
    const { x, y } = inFrame([clientX, clientY]);
    const isInside = x >= 0 && y >= 0 && x < frame.width && y < frame.height;
    useStore.setState({ cursor: isInside ? { x: Math.floor(x), y: Math.floor(y) } : undefined });
  };
  useGesture(
    {
      onWheel({ event, last }) {
        if (last || event.ctrlKey) return;
        event.preventDefault();
        zoomAbout(2 ** (-event.deltaY / DOUBLING_PIXELS), [event.clientX, event.clientY]);
      },
      onPinch({ movement: [growth], origin, memo = 1 }) {
        zoomAbout(growth / Number(memo), origin);
        return growth;
      },
      onDrag({ initial, xy, delta, shiftKey, pinching, last, tap }) {
        if (pinching || tap) return;
        const { x, y, zoom } = useStore.getState().look;
        if (isDrawing || shiftKey) setRegion(regionBetween(inFrame(initial), inFrame(xy), frame));
        else if (zoom > 1) panTo(x - delta[0] / scale / frame.width, y - delta[1] / scale / frame.height);
        if (last) useStore.setState({ isDrawingRegion: false });
      },
      onPointerMove: ({ event }) => point(event),
      onPointerLeave: () => useStore.setState({ cursor: undefined }),
      onDoubleClick: () => changeLook(WHOLE_FRAME),
    },
    { target: ref, eventOptions: { passive: false }, drag: { filterTaps: true, keys: false } },
  );

  const region = regionWithin(look.region, frame);
  const sheet = { left, top, width: frame.width * scale, height: frame.height * scale };
  return (
    <div
      ref={ref}
      className={styles.viewport}
      data-tool={isDrawing ? 'region' : look.zoom > 1 ? 'pan' : undefined}
    >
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
