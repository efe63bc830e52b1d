import { canDecodeExactly, decodeExactly, decodeOnCanvas } from './browser';
import { orDamaged } from './damage';
import type { Codecs } from './decode';

const GREY_AND_RGB = [0, 2];

/** A browser is fastest, but drops all but 8 bits and may multiply the colours by alpha. */
export const BROWSER_CODECS: Codecs = {
  async png(blob, depth, colourType) {
    if (depth === 8 && GREY_AND_RGB.includes(colourType) && canDecodeExactly())
      return orDamaged(() => decodeExactly(blob));
    return (await import('./png')).decodePng(blob, depth);
  },
  async webp(blob, hasAlpha) {
    if (!hasAlpha && canDecodeExactly()) return orDamaged(() => decodeExactly(blob));
    return (await import('./webp')).decodeWebp(blob);
  },
  jpeg: (blob) => orDamaged(() => decodeOnCanvas(blob)),
  bmp: (blob) => orDamaged(() => decodeOnCanvas(blob)),
};
