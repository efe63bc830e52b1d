import { type ReactElement, useRef } from 'react';
import { useStore } from '../../state/store';
import { EventsPane } from './EventsPane';
import { InputPane, ReferencePane } from './InputPanes';
import { bestColumns } from './layout';
import { OutputPane } from './OutputPane';
import styles from './Panes.module.css';
import { useElementSize } from './useElementSize';

const HEADER_HEIGHT = 32;

export function Panes(): ReactElement {
  const ref = useRef<HTMLElement>(null);
  const area = useElementSize(ref);
  const hasReference = useStore((state) => state.recording?.hasReference ?? true);
  const aspect = useStore(({ moment }) => (moment ? moment.width / moment.height : 4 / 3));
  const columns = bestColumns(hasReference ? 4 : 3, aspect, area, HEADER_HEIGHT);
  return (
    <main
      ref={ref}
      className={styles.panes}
      data-columns={columns}
      style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
    >
      <InputPane />
      <EventsPane />
      <OutputPane />
      {hasReference && <ReferencePane />}
    </main>
  );
}
