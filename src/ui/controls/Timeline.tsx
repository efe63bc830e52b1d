import { Pause, Play, Square, StepBack, StepForward } from 'lucide-react';
import { lazy, type ReactElement, Suspense } from 'react';
import { stopWebcam } from '../../state/demo/webcam';
import { goTo, step, togglePlay } from '../../state/playback';
import { detach, useStore } from '../../state/store';
import { formatDuration } from '../format';
import styles from './Controls.module.css';

const ScoreStrip = lazy(async () => ({ default: (await import('../lab/ScoreStrip')).ScoreStrip }));

export function Timeline(): ReactElement {
  const frame = useStore((state) => state.settings.frame);
  const last = useStore((state) => (state.recording?.positions ?? 1) - 1);
  const isPlaying = useStore((state) => state.isPlaying);
  const input = useStore((state) => state.input);
  const isLive = useStore((state) => state.isLive);
  const hasScores = useStore((state) => state.scores !== undefined);
  const isSingle = last === 0;
  if (isLive) {
    return (
      <div className={styles.timeline}>
        <button type="button" onClick={stopWebcam}>
          <Square /> Stop the webcam
        </button>
      </div>
    );
  }
  return (
    <div className={styles.timeline}>
      <button
        type="button"
        aria-label="Previous frame"
        title="Previous frame (←)"
        disabled={isSingle}
        onClick={() => detach(step(-1))}
      >
        <StepBack />
      </button>
      <button
        type="button"
        aria-label={isPlaying ? 'Pause' : 'Play'}
        title="Play or pause (Space)"
        disabled={isSingle}
        onClick={() => detach(togglePlay())}
      >
        {isPlaying ? <Pause /> : <Play />}
      </button>
      <button
        type="button"
        aria-label="Next frame"
        title="Next frame (→)"
        disabled={isSingle}
        onClick={() => detach(step(1))}
      >
        <StepForward />
      </button>
      <div className={styles.track}>
        <Suspense>{hasScores && <ScoreStrip />}</Suspense>
        <input
          type="range"
          aria-label="Frame"
          min={0}
          max={last}
          value={frame}
          disabled={isSingle}
          onChange={(event) => detach(goTo(event.target.valueAsNumber, true))}
        />
      </div>
      <span className={styles.position} title={input?.name} data-shown-frame={input?.frame}>
        {input?.frame ?? frame} / {last}
        <span>{input?.timeUs === undefined ? input?.name : formatDuration(input.timeUs)}</span>
      </span>
    </div>
  );
}
