import type { Size } from '../../contract/messages';

/** One row reads best, so a grid has to make the pictures this much wider to be chosen. */
const GRID_PENALTY = 1.15;

/** The number of columns that shows `count` pictures largest. */
export function bestColumns(
  count: number,
  mostColumns: number,
  aspect: number,
  area: Size,
  headerHeight: number,
): number {
  const widthIn = (columns: number): number => {
    const rows = Math.ceil(count / columns);
    const width = Math.min(area.width / columns, (area.height / rows - headerHeight) * aspect);
    return rows > 1 ? width / GRID_PENALTY : width;
  };
  // Only counts that leave the last row as full as it can be.
  return Array.from({ length: Math.max(count, 1) }, (_, rows) => Math.ceil(count / (rows + 1)) || 1)
    .filter((columns) => columns <= mostColumns)
    .reduce((best, columns) => (widthIn(columns) > widthIn(best) ? columns : best));
}
