import { type ReactElement, useId } from 'react';
import { change } from '../../state/settings';
import { detach, useStore } from '../../state/store';
import { NumberField } from '../widgets/NumberField';
import styles from './Controls.module.css';

function setBrightness(brightness: number | 'reference'): void {
  detach(change({ brightness }));
}

export function BrightnessControl(): ReactElement {
  const id = useId();
  const brightness = useStore((state) => state.settings.brightness);
  const hasPrompt = useStore((state) => state.recording?.hasPrompt ?? false);
  const followsReference = useStore((state) => state.settings.fromReference) && hasPrompt;
  return (
    <>
      <div className={styles.brightness}>
        <label htmlFor={id} title="The output's mean sRGB value, from 0 to 1">
          Brightness <b>B</b>
        </label>
        <input
          id={id}
          type="range"
          min={0}
          max={1}
          step={0.005}
          value={brightness}
          onChange={(event) =>
            detach(change({ brightness: event.target.valueAsNumber }, { isPreview: true }))
          }
        />
        <NumberField
          aria-label="Exact B"
          min={0}
          max={1}
          step="any"
          nudge={(value, direction) => value + direction / 100}
          value={String(Number(brightness.toFixed(4)))}
          onCommit={setBrightness}
        />
      </div>
      <button
        type="button"
        disabled={!hasPrompt}
        aria-pressed={followsReference}
        onClick={() => setBrightness(followsReference ? brightness : 'reference')}
      >
        B from reference
      </button>
    </>
  );
}
