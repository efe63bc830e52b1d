import type { ReactElement } from 'react';
import { useStore } from '../../state/store';
import { FigureTab } from '../figure/FigureTab';
import { SidePanel } from '../widgets/SidePanel';
import { CompareTab } from './CompareTab';
import { EventsTab } from './EventsTab';
import { KeepTab } from './KeepTab';
import styles from './Lab.module.css';
import { LookTab } from './LookTab';
import { ScoreTab } from './ScoreTab';

const TABS = [
  { id: 'look', label: 'Look', Tab: LookTab },
  { id: 'events', label: 'Events', Tab: EventsTab },
  { id: 'compare', label: 'Compare', Tab: CompareTab },
  { id: 'score', label: 'Score', Tab: ScoreTab },
  { id: 'figure', label: 'Figure', Tab: FigureTab },
  { id: 'keep', label: 'Keep', Tab: KeepTab },
] as const;

export function LabPanel(): ReactElement {
  const current = useStore((state) => state.labTab);
  return (
    <SidePanel title="Lab">
      <nav className={styles.tabs} aria-label="Lab tools">
        {TABS.map(({ id, label }) => (
          <button
            key={id}
            type="button"
            aria-pressed={id === current}
            onClick={() => useStore.setState({ labTab: id })}
          >
            {label}
          </button>
        ))}
      </nav>
      {TABS.map(({ id, Tab }) => id === current && <Tab key={id} />)}
    </SidePanel>
  );
}
