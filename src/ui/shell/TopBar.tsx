import { Boxes, Command, FileUp, FlaskConical, FolderUp, Info, Presentation, SunDim } from 'lucide-react';
import type { ReactElement } from 'react';
import { openFiles } from '../../state/dropping';
import { openSample } from '../../state/sample-opening';
import { REAL, SIMULATED, sampleNamed } from '../../state/samples';
import { detach, showDialog, togglePanel, useStore } from '../../state/store';
import { FilePicker } from '../widgets/FilePicker';
import styles from './Shell.module.css';

const PANELS = [
  { id: 'recording', label: 'Recording', Icon: Info },
  { id: 'model', label: 'Models', Icon: Boxes },
  { id: 'degrade', label: 'Degrade', Icon: SunDim },
  { id: 'lab', label: 'Lab', Icon: FlaskConical },
  { id: 'demo', label: 'Demo', Icon: Presentation },
] as const;

function SamplePicker(): ReactElement {
  const current = useStore(
    (state) => [...SIMULATED, ...REAL].find((each) => each === state.sample)?.id ?? '',
  );
  const choose = (id: string): void => {
    const sample = sampleNamed(id);
    if (sample) detach(openSample(sample));
  };
  return (
    <select aria-label="Sample scene" value={current} onChange={(event) => choose(event.target.value)}>
      <option value="" disabled>
        Sample scenes
      </option>
      {Object.entries({ Simulated: SIMULATED, 'Real, from their makers': REAL }).map(([label, samples]) => (
        <optgroup key={label} label={label}>
          {samples.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

export function TopBar(): ReactElement {
  const panel = useStore((state) => state.panel);
  const notes = useStore(
    ({ recording }) => (recording?.notes.length ?? 0) + (recording?.census?.dropped ? 1 : 0),
  );
  return (
    <header className={styles.topBar}>
      <h1>
        <img src="icon.svg" alt="" /> <span className={styles.wide}>Evlux</span>
      </h1>
      <SamplePicker />
      <FilePicker label="Open files" onPick={openFiles}>
        <FileUp />
      </FilePicker>
      <FilePicker label="Open folder" isFolder onPick={openFiles}>
        <FolderUp />
      </FilePicker>
      <span className={styles.hint}>or drop them. Nothing is uploaded.</span>
      {PANELS.map(({ id, label, Icon }) => (
        <button
          key={id}
          type="button"
          aria-label={label}
          title={label}
          aria-expanded={panel === id}
          onClick={() => togglePanel(id)}
        >
          <Icon /> {label}
          {id === 'recording' && notes > 0 && (
            <span className={styles.count} title="Notes on this recording">
              {notes}
            </span>
          )}
        </button>
      ))}
      <button
        type="button"
        className={styles.commands}
        aria-label="Commands"
        title="Commands (Ctrl+K)"
        onClick={() => showDialog('palette')}
      >
        <Command />
      </button>
    </header>
  );
}
