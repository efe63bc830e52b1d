import type { ViewSettings } from '../../contract/view-settings';
import type { Region, Size } from '../../imaging/frame';

export interface Point {
  x: number;
  y: number;
}

/** Where a frame lies in its pane, in CSS pixels. */
export interface Placement {
  left: number;
  top: number;
  /** CSS pixels to one of the frame's, now and at a zoom of 1. */
  scale: number;
  fit: number;
}

export function place(
  frame: Size,
  box: Size,
  { zoom, x, y }: Pick<ViewSettings, 'zoom' | 'x' | 'y'>,
): Placement {
  const fit = Math.min(box.width / frame.width, box.height / frame.height);
  const scale = fit * zoom;
  return {
    fit,
    scale,
    left: box.width / 2 - x * frame.width * scale,
    top: box.height / 2 - y * frame.height * scale,
  };
}

/** The pixels from one point of the frame to another, in any order, cut to the frame. */
export function regionBetween(a: Point, b: Point, { width, height }: Size): Region {
  const span = (from: number, to: number, length: number): [number, number] => {
    const [first, last] = [Math.min(from, to), Math.max(from, to)].map((end) =>
      Math.min(Math.max(Math.floor(end), 0), length - 1),
    );
    return [first, last - first + 1];
  };
  const [[left, across], [top, down]] = [span(a.x, b.x, width), span(a.y, b.y, height)];
  return { left, top, width: across, height: down };
}

/** The zoom at which one of the frame's pixels is one of the screen's, as the latest pane found it. */
export const actualSize = { zoom: 1 };
