import type { ReactElement } from 'react';
import { isAgainstNoEvents, WITHOUT_EVENTS } from '../../contract/view-settings';
import { measureEventChange, offersEventChange } from '../../state/event-change';
import { detach, useStore } from '../../state/store';
import { changeView } from '../../state/view';
import styles from './Controls.module.css';

function Readout({ label, text }: { label: string; text: string | undefined }): ReactElement {
  return (
    <div>
      <dt>{label}</dt>
      <dd data-readout={label}>{text ?? '–'}</dd>
    </div>
  );
}

/** A click shows where, and another goes back. */
function EventChange(): ReactElement {
  const levels = useStore(({ eventChange, output }) =>
    eventChange?.of === output ? eventChange?.levels : undefined,
  );
  const isShown = useStore(({ view }) => view.output === 'absolute' && isAgainstNoEvents(view));
  const toggle = (): void => {
    changeView(isShown ? { output: 'picture' } : { ...WITHOUT_EVENTS, output: 'absolute' });
    detach(measureEventChange());
  };
  return (
    <button
      type="button"
      className={styles.eventChange}
      title="The mean difference from the output without events. Click to see where"
      aria-pressed={isShown}
      onClick={toggle}
    >
      <small>Events changed</small>
      <b data-readout="Events changed">
        {levels === undefined ? 'Show where' : `${levels.toFixed(1)} levels`}
      </b>
    </button>
  );
}

export function Readouts(): ReactElement {
  const measurement = useStore((state) => state.measurement);
  const isCurrent = useStore(
    (state) => state.measurement?.of === state.output && state.freshness !== 'stopped',
  );
  const hasReference = useStore((state) => state.recording?.hasReference);
  const shown = isCurrent ? measurement : undefined;
  const offers = useStore(offersEventChange);
  return (
    <>
      {offers && <EventChange />}
      <dl className={styles.readouts}>
        <Readout label="Achieved mean" text={shown?.mean.toFixed(3)} />
        {hasReference && <Readout label="PSNR" text={shown?.psnr?.toFixed(2).concat(' dB')} />}
        {hasReference && <Readout label="SSIM" text={shown?.ssim?.toFixed(3)} />}
      </dl>
    </>
  );
}
