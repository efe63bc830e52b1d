import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { isEventsWipe } from '../../contract/view-settings';
import { endTour, showStep, TOUR } from '../../state/demo/tour';
import { detach, useStore } from '../../state/store';
import styles from './Shell.module.css';

function TourStep({ step }: { step: number }): ReactElement {
  const { title, text } = TOUR[step];
  return (
    <section className={styles.guide} aria-label="Tour">
      <p aria-live="polite">
        <b>
          {step + 1} of {TOUR.length}: {title}.
        </b>{' '}
        {text}
      </p>
      <div>
        <button type="button" disabled={step === 0} onClick={() => detach(showStep(step - 1))}>
          Back
        </button>
        <button type="button" className={styles.undo} onClick={() => detach(showStep(step + 1))}>
          {step + 1 < TOUR.length ? 'Next' : 'Finish'}
        </button>
        <button type="button" aria-label="End the tour" onClick={endTour}>
          <X />
        </button>
      </div>
    </section>
  );
}

/** Says what a sample shows, and what to drag. The user's own files need neither. */
export function Guide(): ReactElement | null {
  const step = useStore((state) => state.tour?.step);
  const caption = useStore(({ sample, study, panel }) => !study && !panel && sample?.caption);
  const wipes = useStore(({ view, settings }) => isEventsWipe(view) && settings.useEvents);
  const isPresenting = useStore(({ slide }) => slide !== undefined);
  if (step !== undefined) return <TourStep step={step} />;
  if (!caption) return null;
  return (
    <section className={styles.guide} aria-label="About this sample">
      <p>
        <span className={wipes && !isPresenting ? styles.optional : undefined}>{caption} </span>
        {wipes && <b>Drag the line to see what the events add, and the slider to set the brightness B.</b>}
      </p>
      <button type="button" onClick={() => detach(showStep(0))}>
        Take the tour
      </button>
    </section>
  );
}
