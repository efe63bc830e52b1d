import { type ReactElement, type ReactNode, useRef } from 'react';
import { useStore } from '../../state/store';
import { bestColumns } from './layout';
import styles from './Panes.module.css';
import { useElementSize } from './useElementSize';

/** In CSS pixels. */
const HEADER_HEIGHT = 48;
const PANE_WIDTHS = { least: 150, roomy: 620 };

interface Props {
  count: number;
  preferredColumns?: number;
  children: ReactNode;
}

export function PaneGrid({ count, preferredColumns, children }: Props): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const area = useElementSize(ref);
  const aspect = useStore(({ input }) => (input ? input.width / input.height : 4 / 3));
  const mostColumns = Math.max(Math.floor(area.width / PANE_WIDTHS.least), 1);
  const columns =
    preferredColumns && preferredColumns <= mostColumns
      ? preferredColumns
      : bestColumns(count, mostColumns, aspect, area, HEADER_HEIGHT);
  return (
    <div
      ref={ref}
      className={styles.panes}
      data-columns={columns}
      data-narrow={area.width / columns < PANE_WIDTHS.roomy}
      style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
    >
      {children}
    </div>
  );
}
