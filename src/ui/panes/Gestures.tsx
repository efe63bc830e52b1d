import { useGesture } from '@use-gesture/react';
import { memo, type RefObject } from 'react';
import type { Size } from '../../contract/messages';
import { WHOLE_FRAME } from '../../contract/view-settings';
import { useStore } from '../../state/store';
import { changeView, panTo, setRegion, zoomBy } from '../../state/view';
import { type Placement, type Point, regionBetween } from './placement';

/** Of the wheel's travel, for a doubling. */
const DOUBLING_PIXELS = 250;

interface Props extends Size, Placement {
  target: RefObject<HTMLElement | null>;
}

/**
 * Zooms, pans and draws regions in a viewport. It shows nothing, so the first picture need not wait for it.
 * Each render binds the listeners anew, which playback should not pay for.
 */
export const Gestures = memo(function Gestures({ target, width, height, left, top, scale }: Props): null {
  const frame = { width, height };
  const isDrawing = useStore((state) => state.isDrawingRegion);
  const inFrame = ([x, y]: [number, number]): Point => {
    const corner = target.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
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
        const { x, y, zoom } = useStore.getState().view;
        if (isDrawing || shiftKey) setRegion(regionBetween(inFrame(initial), inFrame(xy), frame));
        else if (zoom > 1) panTo(x - delta[0] / scale / frame.width, y - delta[1] / scale / frame.height);
        if (last) useStore.setState({ isDrawingRegion: false });
      },
      onPointerMove: ({ event }) => point(event),
      onPointerLeave: () => useStore.setState({ cursor: undefined }),
      onDoubleClick: () => changeView(WHOLE_FRAME),
    },
    { target, eventOptions: { passive: false }, drag: { filterTaps: true, keys: false } },
  );

  return null;
});
