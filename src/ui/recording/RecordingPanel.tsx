import { TriangleAlert } from 'lucide-react';
import { Fragment, type ReactElement, useId } from 'react';
import type { Decision, RecordingSummary } from '../../engine/protocol';
import { describeSize } from '../../imaging/frame';
import { correct } from '../../state/opening';
import { detach, useStore } from '../../state/store';
import { formatCount, formatDuration } from '../format';
import { NumberField } from '../widgets/NumberField';
import { SidePanel } from '../widgets/SidePanel';
import { Switch } from '../widgets/Switch';
import styles from './RecordingPanel.module.css';

function factsOf({
  name,
  format,
  frames,
  sensor,
  durationUs,
  census,
  indexed,
  eventOrigin,
}: RecordingSummary): [string, string | undefined][] {
  const soFar = indexed === undefined ? '' : ' so far';
  return [
    ['Name', name],
    ['Format', format],
    ['Sensor', sensor && describeSize(sensor)],
    ['Duration', durationUs === undefined ? undefined : formatDuration(durationUs) + soFar],
    ['Frames', formatCount(frames)],
    ['Events', census ? formatCount(census.count) + soFar : eventOrigin],
    ['ON share', census?.count ? `${((100 * census.on) / census.count).toFixed(1)}%` : undefined],
    ['Off the sensor', census?.dropped ? `${formatCount(census.dropped)} dropped` : undefined],
  ];
}

function DecisionRow({ id, label, value, options, isCorrected }: Decision): ReactElement {
  const control = useId();
  const choose = (chosen: string): void => detach(correct(id, chosen));
  return (
    <>
      <label htmlFor={control} className={isCorrected ? styles.corrected : undefined}>
        {label}
      </label>
      {options ? (
        <select id={control} value={value} onChange={(event) => choose(event.target.value)}>
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      ) : (
        <NumberField id={control} step="any" value={value} onCommit={(amount) => choose(String(amount))} />
      )}
    </>
  );
}

export function RecordingPanel({ onClose }: { onClose: () => void }): ReactElement {
  const recording = useStore((state) => state.recording);
  const credit = useStore((state) => state.sample?.credit);
  const overlay = useStore((state) => state.overlaysEvents);
  const facts = recording ? [...factsOf(recording), ['Credit', credit]] : [];
  return (
    <SidePanel title="Recording" onClose={onClose}>
      <dl className={styles.grid}>
        {facts
          .filter(([, text]) => text !== undefined)
          .map(([label, text]) => (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd data-fact={label}>{text}</dd>
            </Fragment>
          ))}
      </dl>
      {recording?.notes.map((note) => (
        <p key={note} className={styles.note}>
          <TriangleAlert aria-hidden /> {note}
        </p>
      ))}
      <Switch
        label="Show events over the frame"
        checked={overlay}
        onChange={(overlaysEvents) => useStore.setState({ overlaysEvents })}
      />
      {recording?.decisions.length ? <h3>How the files were read</h3> : null}
      <div className={styles.grid}>
        {recording?.decisions.map((decision) => (
          <DecisionRow key={decision.id} {...decision} />
        ))}
      </div>
    </SidePanel>
  );
}
