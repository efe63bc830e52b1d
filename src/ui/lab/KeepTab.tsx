import { Download, Trash2 } from 'lucide-react';
import { type ChangeEvent, type ReactElement, useRef } from 'react';
import { LONGEST_NOTE } from '../../contract/case';
import { exportSubmission } from '../../state/lab/exporting';
import { editNewNote, editNote, labelOfPin, removePin } from '../../state/lab/pin-store';
import { exportCase, pinCase, returnToPin } from '../../state/lab/pinning';
import { detach, type State, useStore } from '../../state/store';
import { CommandButtons } from '../commands/CommandButtons';
import { once } from '../widgets/once';
import { UnreadableList } from '../widgets/UnreadableList';
import styles from './Lab.module.css';

function PinRow(pin: State['pins'][number]): ReactElement {
  const { id, names, settings, note, unsaved } = pin;
  const label = labelOfPin(pin);
  return (
    <li>
      <button type="button" title={names.frame} onClick={() => detach(returnToPin(id))}>
        <span>{label}</span>
        <small>
          {names.model} · B {settings.brightness.toFixed(3)}
        </small>
      </button>
      <button
        type="button"
        aria-label={`Save the case file of ${label}`}
        title="Save as a case file"
        onClick={() => detach(exportCase(id))}
      >
        <Download />
      </button>
      <button
        type="button"
        aria-label={`Remove the pin of ${label}`}
        title="Remove"
        onClick={once(() => removePin(id))}
      >
        <Trash2 />
      </button>
      <input
        type="text"
        aria-label={`Note on ${label}`}
        placeholder="Note"
        maxLength={LONGEST_NOTE}
        value={note}
        onChange={({ target }) => editNote(id, target.value)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      />
      {unsaved !== undefined && (
        <p>This browser could not store the pin ({unsaved}). Save its case file to keep it.</p>
      )}
    </li>
  );
}

function onListPicked({ target }: ChangeEvent<HTMLInputElement>): void {
  const list = target.files?.[0];
  target.value = '';
  if (list) detach(exportSubmission(list));
}

export function KeepTab(): ReactElement {
  const pins = useStore((state) => state.pins);
  const unreadable = useStore((state) => state.unreadablePins);
  const canSubmit = useStore((state) => state.recording?.isSee && !state.job);
  const note = useStore((state) => state.newNote);
  const isPinning = useStore((state) => state.isPinning);
  const listPicker = useRef<HTMLInputElement>(null);
  return (
    <>
      <form className={styles.entry} onSubmit={(event) => event.preventDefault()}>
        <input
          type="text"
          aria-label="Note"
          placeholder="A note on this case"
          maxLength={LONGEST_NOTE}
          value={note}
          onChange={({ target }) => editNewNote(target.value)}
        />
        <button type="submit" aria-busy={isPinning} onClick={once(pinCase)}>
          {isPinning ? 'Pinning…' : 'Pin'}
        </button>
      </form>
      {pins.length > 0 && (
        <ul className={styles.pins} aria-label="Pins">
          {pins.map((pin) => (
            <PinRow key={pin.id} {...pin} />
          ))}
        </ul>
      )}
      <p>
        A pin, and its case file, holds the few frames and events that it needs. The file also holds the
        model, if that is your own.
      </p>
      <UnreadableList title="Pins that do not open" records={unreadable} onRemove={removePin} />
      <h3>Export</h3>
      <CommandButtons
        ids={[
          'export-output',
          'export-input',
          'export-events',
          'export-reference',
          'export-video',
          'export-voxels',
          'export-event-list',
        ]}
      />
      <h3>CodaBench submission</h3>
      <p>
        Of all the SEE-600K groups that are open: one frame in ten, as the final phase takes. The validation
        phase needs the authors’ frame list.
      </p>
      <div className={styles.buttons}>
        <button type="button" disabled={!canSubmit} onClick={() => detach(exportSubmission())}>
          Submission zip
        </button>
        <button type="button" disabled={!canSubmit} onClick={() => listPicker.current?.click()}>
          By a frame list…
        </button>
      </div>
      <input ref={listPicker} type="file" hidden accept=".txt" onChange={onListPicked} />
    </>
  );
}
