import type { ReactElement } from 'react';
import { formatWait } from '../../contract/counts';
import type { Progress } from '../../contract/task';
import { isReadyOffline } from '../../state/demo/offline';
import { renderer } from '../../state/services';
import { selectedModel, useStore } from '../../state/store';
import { unsavedOf } from '../../state/unsaved';
import { describeBackend } from '../format';
import styles from './Shell.module.css';

function ProgressBar(): ReactElement | null {
  const progress = useStore((state) => state.job ?? state.progress);
  const indexed = useStore((state) => state.recording?.indexed);
  if (!progress && indexed === undefined) return null;
  const { label, fraction, secondsLeft }: Progress = progress ?? { label: 'Indexing', fraction: indexed };
  return (
    <span className={styles.progress}>
      {label}
      <progress aria-label={label} value={fraction} />
      {secondsLeft !== undefined && `about ${formatWait(secondsLeft)} left`}
      {progress && (
        <button type="button" onClick={() => renderer.cancel()}>
          Cancel
        </button>
      )}
    </span>
  );
}

export function StatusBar(): ReactElement {
  const engine = useStore((state) => state.engine);
  const source = useStore(
    ({ sample, recording, excerpted }) =>
      sample?.credit ??
      (recording &&
        `${recording.name} · ${recording.format}${excerpted ? ` from frame ${excerpted.first} on` : ''}`),
  );
  const kind = useStore(
    ({ recording }) =>
      recording && recording.frames > 1 && (recording.isSequence ? 'sequence' : 'unrelated stills'),
  );
  const model = useStore(selectedModel);
  const isReady = useStore(isReadyOffline);
  const unsaved = useStore((state) =>
    unsavedOf(state)
      .map(({ warning }) => warning)
      .join('\n'),
  );
  return (
    <footer className={styles.statusBar}>
      <span data-backend={engine?.backend} title={engine && describeBackend(engine)}>
        {engine ? describeBackend(engine) : 'Starting…'}
      </span>
      <span title={source}>{[source, kind].filter(Boolean).join(' · ')}</span>
      <span className={styles.provenance} title={model?.provenance.description}>
        {model?.provenance.description}
      </span>
      {unsaved && (
        <span className={styles.unsaved} title={unsaved}>
          Work not stored
        </span>
      )}
      <ProgressBar />
      {isReady && <span className={styles.offline}>Ready offline</span>}
    </footer>
  );
}
