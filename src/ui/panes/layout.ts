import type { Size } from '../../contract/messages';

/** One row reads best, so a grid has to make the pictures this much wider to be chosen. */
const GRID_PENALTY = 1.15;

/** Of each picture. */
export function widthInGrid(
  count: number,
  columns: number,
  aspect: number,
  area: Size,
  headerHeight: number,
): number {
  return Math.min(area.width / columns, (area.height / Math.ceil(count / columns) - headerHeight) * aspect);
}

/** One large pane, and the others beside it or in a row below. `smallSide` is their width or, below, their height. */
export interface Featuring {
  isBeside: boolean;
  columns: number;
  rows: number;
  smallSide: number;
  largeWidth: number;
}

export function featuring(others: number, aspect: number, area: Size, headerHeight: number): Featuring {
  const { width, height } = area;
  const tallest = (height - headerHeight) * aspect;
  const besides = [1, 2].map((columns) => {
    const rows = Math.ceil(others / columns);
    // What the large picture cannot use goes to the small ones, and they get a share in any case.
    const side = Math.min(Math.max(width - tallest - 8, (columns > 1 ? 0.44 : 0.26) * width), width / 2);
    const small = widthInGrid(others, columns, aspect, { width: side, height }, headerHeight);
    return {
      isBeside: true,
      columns,
      rows,
      smallSide: side / columns,
      largeWidth: Math.min(width - side, tallest),
      small,
    };
  });
  const smallSide = Math.min(width / others / aspect, height / 4);
  const largeWidth = Math.min(width, (height - smallSide - 2 * headerHeight) * aspect);
  const below = {
    isBeside: false,
    columns: others,
    rows: 1,
    smallSide,
    largeWidth,
    small: smallSide * aspect,
  };
  const merit = (each: typeof below): number =>
    3 * Math.max(each.largeWidth, 0) ** 2 + others * Math.max(each.small, 0) ** 2;
  return [...besides, below].reduce((best, each) => (merit(each) > merit(best) ? each : best));
}

/** The number of columns that shows `count` pictures largest. */
export function bestColumns(
  count: number,
  mostColumns: number,
  aspect: number,
  area: Size,
  headerHeight: number,
): number {
  const widthIn = (columns: number): number =>
    widthInGrid(count, columns, aspect, area, headerHeight) / (columns < count ? GRID_PENALTY : 1);
  // Only counts that leave the last row as full as it can be.
  return Array.from({ length: Math.max(count, 1) }, (_, rows) => Math.ceil(count / (rows + 1)) || 1)
    .filter((columns) => columns <= mostColumns)
    .reduce((best, columns) => (widthIn(columns) > widthIn(best) ? columns : best));
}
