/** BS-ERGB stores x and y in 32nds of a pixel. */
import type { Size } from '../../imaging/frame';
import type { ReadContext } from '../streams/stream';

const PARTS = 32;
const BS_ERGB = { size: { width: 970, height: 625 }, names: 'polarity,timestamp,x,y' };
/** No event sensor is as wide. */
const BEYOND_SENSORS = 4096;

function shareOn(x: Float64Array, y: Float64Array, { width, height }: Size, scale: number): number {
  let inside = 0;
  for (let i = 0; i < x.length; i++) if (x[i] <= width * scale && y[i] <= height * scale) inside++;
  return inside / x.length;
}

/** Pixels for each unit of the coordinates. */
export function decidePixels(
  { x, y, names = [] }: { x: Float64Array; y: Float64Array; names?: string[] },
  { path, report, frameSize }: ReadContext,
): number {
  const isNamedSo = names.toSorted().join() === BS_ERGB.names;
  const size = frameSize ?? (isNamedSo ? BS_ERGB.size : undefined);
  const isInParts =
    size !== undefined &&
    shareOn(x, y, size, 1) < 0.1 &&
    shareOn(x, y, size, PARTS) > 0.9 &&
    // Otherwise they may as well come from a larger sensor than the frames' own.
    (shareOn(x, y, { width: BEYOND_SENSORS, height: BEYOND_SENSORS }, 1) < 0.9 ||
      (isNamedSo && frameSize !== undefined && shareOn(x, y, size, 0.7 * PARTS) < 0.8));
  const matter = report.matterFor(path, 'coordinates', 'Coordinates');
  if (!isInParts && !report.knows(matter.id)) return 1;
  const options = { pixels: 'In pixels', parts: `In 1/${PARTS} pixel` };
  const unit = report.decide({ ...matter, options, inferred: 'parts', followsEarlier: true });
  return unit === 'parts' ? 1 / PARTS : 1;
}
