import { type ReactElement, useState } from 'react';
import { Controls } from '../controls/Controls';
import { DegradePanel } from '../degrade/DegradePanel';
import { ModelFormDialog } from '../models/ModelFormDialog';
import { ModelPanel } from '../models/ModelPanel';
import { Panes } from '../panes/Panes';
import { QuestionDialog } from '../recording/QuestionDialog';
import { RecordingPanel } from '../recording/RecordingPanel';
import { ErrorBanner } from './ErrorBanner';
import styles from './Shell.module.css';
import { StatusBar } from './StatusBar';
import { type PanelId, TopBar } from './TopBar';
import { useFileDrop } from './useFileDrop';
import { useShortcuts } from './useShortcuts';

export function App(): ReactElement {
  const [panel, setPanel] = useState<PanelId>();
  const isDropping = useFileDrop();
  useShortcuts();
  const close = (): void => setPanel(undefined);
  return (
    <div className={styles.app}>
      <TopBar panel={panel} onToggle={(id) => setPanel(id === panel ? undefined : id)} />
      <ErrorBanner />
      <div className={styles.stage}>
        <Panes />
        {panel === 'degrade' && <DegradePanel onClose={close} />}
        {panel === 'model' && <ModelPanel onClose={close} />}
        {panel === 'recording' && <RecordingPanel onClose={close} />}
      </div>
      <Controls onMoreModels={() => setPanel('model')} />
      <StatusBar />
      <QuestionDialog />
      <ModelFormDialog />
      {isDropping && <div className={styles.dropping}>Drop to open</div>}
    </div>
  );
}
