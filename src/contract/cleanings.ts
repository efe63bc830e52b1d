/** The filters that remove events. */

/** In the order in which they run. */
export const CLEANINGS = ['removeHotPixels', 'removeFlicker', 'removeNoise'] as const;
export type Cleaning = (typeof CLEANINGS)[number];

/** How far before and after a window they want to look. */
export const CLEANING_MARGIN_US = 30_000;

export const CLEANING_LABELS: Record<Cleaning, string> = {
  removeHotPixels: 'hot pixels',
  removeFlicker: 'flickering lamps',
  removeNoise: 'background noise',
};

export function cleaningsOf(options: Record<Cleaning, boolean>): Cleaning[] {
  return CLEANINGS.filter((name) => options[name]);
}
