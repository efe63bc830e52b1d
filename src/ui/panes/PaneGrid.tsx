import { type CSSProperties, type ReactElement, type ReactNode, useRef } from 'react';
import { useStore } from '../../state/store';
import { bestColumns, type Featuring, featuring, widthInGrid } from './layout';
import styles from './Panes.module.css';
import { useElementSize } from './useElementSize';

/** In CSS pixels. */
const HEADER_HEIGHT = 48;
const PANE_WIDTHS = { least: 150, roomy: 620 };
/** Panes of one size compare best, so one is made large unasked only if it gains this much. */
const WORTH_FEATURING = 1.25;

interface Props {
  count: number;
  preferredColumns?: number;
  /** The output's pane, or the tour's, is made larger than the others: always, or if that fills the window better. */
  features?: 'always' | 'if better';
  children: ReactNode;
}

/** A pane takes two rows of the grid: its header's and its picture's. */
function featuredStyle({
  isBeside,
  columns,
  rows,
  smallSide,
}: Featuring): CSSProperties & Record<'--large-area', string> {
  const row = 'auto minmax(0, 1fr)';
  return isBeside
    ? {
        gridTemplate: `repeat(${rows}, ${row}) / repeat(${columns}, ${smallSide}px) minmax(0, 1fr)`,
        '--large-area': `1 / ${columns + 1} / -1`,
      }
    : {
        gridTemplate: `${row} auto ${smallSide}px / repeat(${columns}, minmax(0, 1fr))`,
        '--large-area': '1 / 1 / 3 / -1',
      };
}

export function PaneGrid({ count, preferredColumns, features, children }: Props): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const area = useElementSize(ref);
  const aspect = useStore(({ input }) => (input ? input.width / input.height : 4 / 3));
  const mostColumns = Math.max(Math.floor(area.width / PANE_WIDTHS.least), 1);
  const columns =
    preferredColumns && preferredColumns <= mostColumns
      ? preferredColumns
      : bestColumns(count, mostColumns, aspect, area, HEADER_HEIGHT);
  const featured = featuring(count - 1, aspect, area, HEADER_HEIGHT);
  const isFeatured =
    features === 'always' ||
    (features &&
      featured.largeWidth > WORTH_FEATURING * widthInGrid(count, columns, aspect, area, HEADER_HEIGHT));
  return (
    <div
      ref={ref}
      className={styles.panes}
      data-columns={isFeatured ? featured.columns : columns}
      data-featured={isFeatured ? (featured.isBeside ? 'beside' : 'above') : undefined}
      data-narrow={isFeatured || area.width / columns < PANE_WIDTHS.roomy}
      style={
        isFeatured ? featuredStyle(featured) : { gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }
      }
    >
      {children}
    </div>
  );
}
