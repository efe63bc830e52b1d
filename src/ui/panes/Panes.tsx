import type { ReactElement } from 'react';
import { useStore } from '../../state/store';
import { EventsPane } from './EventsPane';
import { InputPane, ReferencePane } from './InputPanes';
import { OutputPane } from './OutputPane';
import { PaneGrid } from './PaneGrid';

export function Panes(): ReactElement {
  const hasReference = useStore((state) => state.recording?.hasReference ?? true);
  const wantsLarge = useStore(({ view, tour }) => view.output === 'wipe' || tour !== undefined);
  return (
    <PaneGrid
      count={hasReference ? 4 : 3}
      features={wantsLarge ? 'always' : hasReference ? undefined : 'if better'}
    >
      <InputPane />
      <EventsPane />
      <OutputPane />
      {hasReference && <ReferencePane />}
    </PaneGrid>
  );
}
