import { lazy, type ReactElement, Suspense } from 'react';
import { useStore } from '../../state/store';
import { useShortcuts } from '../commands/useShortcuts';
import { Controls } from '../controls/Controls';
import { ModelFormDialog } from '../models/ModelFormDialog';
import { Panes } from '../panes/Panes';
import { QuestionDialog } from '../recording/QuestionDialog';
import { Banners } from './Banners';
import styles from './Shell.module.css';
import { StatusBar } from './StatusBar';
import { TopBar } from './TopBar';
import { useFileDrop } from './useFileDrop';

const Help = lazy(async () => ({ default: (await import('../commands/Help')).Help }));
const DegradePanel = lazy(async () => ({ default: (await import('../degrade/DegradePanel')).DegradePanel }));
const DemoPanel = lazy(async () => ({ default: (await import('../demo/DemoPanel')).DemoPanel }));
const ModelPanel = lazy(async () => ({ default: (await import('../models/ModelPanel')).ModelPanel }));
const RecordingPanel = lazy(async () => ({
  default: (await import('../recording/RecordingPanel')).RecordingPanel,
}));
const PresenterBar = lazy(async () => ({ default: (await import('../demo/PresenterBar')).PresenterBar }));
const LabPanel = lazy(async () => ({ default: (await import('../lab/LabPanel')).LabPanel }));
const StudyView = lazy(async () => ({ default: (await import('../lab/StudyView')).StudyView }));
const Palette = lazy(async () => ({ default: (await import('../commands/Palette')).Palette }));
const LinkDialog = lazy(async () => ({ default: (await import('../demo/LinkDialog')).LinkDialog }));

const BenchmarkDialog = lazy(async () => ({
  default: (await import('../bench/BenchmarkDialog')).BenchmarkDialog,
}));

const PANELS = {
  recording: <RecordingPanel />,
  model: <ModelPanel />,
  degrade: <DegradePanel />,
  lab: <LabPanel />,
  demo: <DemoPanel />,
};
const DIALOGS = {
  palette: <Palette />,
  help: <Help />,
  link: <LinkDialog />,
  benchmark: <BenchmarkDialog />,
};

export function App(): ReactElement {
  const panel = useStore((state) => state.panel);
  const dialog = useStore((state) => state.dialog);
  const study = useStore((state) => state.study);
  const slide = useStore((state) => state.slide);
  const isDropping = useFileDrop();
  useShortcuts();
  return (
    <div className={styles.app} data-presenting={slide === undefined ? undefined : ''}>
      {slide === undefined ? (
        <TopBar />
      ) : (
        <Suspense>
          <PresenterBar slide={slide} />
        </Suspense>
      )}
      <Banners />
      <div className={styles.stage}>
        <main>
          <Suspense>{study ? <StudyView study={study} /> : <Panes />}</Suspense>
        </main>
        <Suspense>{panel && PANELS[panel]}</Suspense>
      </div>
      <Controls />
      <StatusBar />
      <QuestionDialog />
      <ModelFormDialog />
      <Suspense>{dialog && DIALOGS[dialog]}</Suspense>
      {isDropping && <div className={styles.dropping}>Drop to open</div>}
    </div>
  );
}
