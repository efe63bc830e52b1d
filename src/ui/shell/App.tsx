import type { ReactElement } from 'react';
import { stopPresenting } from '../../state/demo/presenting';
import { closeStudy } from '../../state/lab/studies';
import { closePanel, showDialog, useStore } from '../../state/store';
import { useShortcuts } from '../commands/useShortcuts';
import { Controls } from '../controls/Controls';
import { Panes } from '../panes/Panes';
import { QuestionDialog } from '../recording/QuestionDialog';
import { deferred } from '../widgets/deferred';
import { Banners } from './Banners';
import { Guide } from './Guide';
import styles from './Shell.module.css';
import { StatusBar } from './StatusBar';
import { TopBar } from './TopBar';
import { useFileDrop } from './useFileDrop';

const closeDialog = (): void => showDialog(undefined);

// biome-ignore format: a row a part
const Parts = {
  RecordingPanel: deferred('The Recording panel', async () => (await import('../recording/RecordingPanel')).RecordingPanel, closePanel),
  ModelPanel: deferred('The Models panel', async () => (await import('../models/ModelPanel')).ModelPanel, closePanel),
  DegradePanel: deferred('The Degrade panel', async () => (await import('../degrade/DegradePanel')).DegradePanel, closePanel),
  LabPanel: deferred('The Lab', async () => (await import('../lab/LabPanel')).LabPanel, closePanel),
  DemoPanel: deferred('The Demo panel', async () => (await import('../demo/DemoPanel')).DemoPanel, closePanel),
  PresenterBar: deferred('Presenter mode', async () => (await import('../demo/PresenterBar')).PresenterBar, stopPresenting),
  StudyView: deferred('The comparison', async () => (await import('../lab/StudyView')).StudyView, closeStudy),
  Palette: deferred('The list of commands', async () => (await import('../commands/Palette')).Palette, closeDialog),
  Help: deferred('The list of keys', async () => (await import('../commands/Help')).Help, closeDialog),
  LinkDialog: deferred('The link’s dialog', async () => (await import('../demo/LinkDialog')).LinkDialog, closeDialog),
  MethodsDialog: deferred('The list of methods', async () => (await import('../models/MethodsDialog')).MethodsDialog, closeDialog),
  DownloadDialog: deferred('The download’s dialog', async () => (await import('./DownloadDialog')).DownloadDialog, () => useStore.setState({ offered: undefined })),
  ModelFormDialog: deferred('The model’s form', async () => (await import('../models/ModelFormDialog')).ModelFormDialog, () => useStore.setState({ draft: undefined })),
  BenchmarkDialog: deferred('The benchmark', async () => (await import('../bench/BenchmarkDialog')).BenchmarkDialog, closeDialog),
};

const PANELS = {
  recording: <Parts.RecordingPanel />,
  model: <Parts.ModelPanel />,
  degrade: <Parts.DegradePanel />,
  lab: <Parts.LabPanel />,
  demo: <Parts.DemoPanel />,
};
const DIALOGS = {
  palette: <Parts.Palette />,
  help: <Parts.Help />,
  link: <Parts.LinkDialog />,
  methods: <Parts.MethodsDialog />,
  benchmark: <Parts.BenchmarkDialog />,
};

export function App(): ReactElement {
  const panel = useStore((state) => state.panel);
  const dialog = useStore((state) => state.dialog);
  const study = useStore((state) => state.study);
  const slide = useStore((state) => state.slide);
  const isOffering = useStore((state) => state.offered !== undefined);
  const hasForm = useStore((state) => state.draft !== undefined);
  const isDropping = useFileDrop();
  useShortcuts();
  return (
    <div className={styles.app} data-presenting={slide === undefined ? undefined : ''}>
      {slide === undefined ? <TopBar /> : <Parts.PresenterBar slide={slide} />}
      <Banners />
      <Guide />
      <div className={styles.stage}>
        <main>{study ? <Parts.StudyView study={study} /> : <Panes />}</main>
        {panel && PANELS[panel]}
      </div>
      <Controls />
      <StatusBar />
      <QuestionDialog />
      {isOffering && <Parts.DownloadDialog />}
      {hasForm && <Parts.ModelFormDialog />}
      {dialog && DIALOGS[dialog]}
      {isDropping && <div className={styles.dropping}>Drop to open</div>}
    </div>
  );
}
