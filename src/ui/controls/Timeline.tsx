import { Pause, Play, Square, StepBack, StepForward } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { isFromCamera } from '../../contract/event-origin';
import { stopWebcam } from '../../state/demo/webcam';
import { goTo, step, togglePlay } from '../../state/playback';
import { detach, firstFrame, useStore } from '../../state/store';
import { formatDuration } from '../format';
import { deferred } from '../widgets/deferred';
import styles from './Controls.module.css';

const ScoreStrip = deferred(
  'The plot of the scores',
  async () => (await import('../lab/ScoreStrip')).ScoreStrip,
);

const ActivityStrip = deferred(
  'The plot of the event rate',
  async () => (await import('../workbench/ActivityStrip')).ActivityStrip,
);

/** Once playback has had to skip, this says so, and offers every frame instead. */
function Pace(): ReactElement | null {
  const isEvery = useStore((state) => state.playsEveryFrame);
  const skips = useStore((state) => state.stride > 1);
  const [isShown, setShown] = useState(isEvery);
  if (skips && !isShown) setShown(true);
  if (!isShown) return null;
  return (
    <button
      type="button"
      className={styles.pace}
      title={isEvery ? 'Click for real time' : 'Click to play every frame'}
      onClick={() => useStore.setState({ playsEveryFrame: !isEvery })}
    >
      {isEvery ? 'Every frame' : 'Skipping frames'}
    </button>
  );
}

export function Timeline(): ReactElement {
  const frame = useStore((state) => state.settings.frame);
  const last = useStore((state) => (state.recording?.positions ?? 1) - 1);
  const isPlaying = useStore((state) => state.isPlaying);
  const input = useStore((state) => state.input);
  const isLive = useStore((state) => state.isLive);
  const hasScores = useStore((state) => state.scores !== undefined);
  const showsActivity = useStore(
    ({ showsActivity: isOn, recording }) => isOn && isFromCamera(recording?.eventOrigin),
  );
  const first = useStore(firstFrame);
  // An excerpt does not know when its recording began.
  const timeUs = first === 0 ? input?.timeUs : undefined;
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
        <StepBack /> <small>Previous</small>
      </button>
      <button
        type="button"
        aria-label={isPlaying ? 'Pause' : 'Play'}
        title="Play or pause (Space)"
        disabled={isSingle}
        onClick={() => detach(togglePlay())}
      >
        {isPlaying ? <Pause /> : <Play />} <small>{isPlaying ? 'Pause' : 'Play'}</small>
      </button>
      <button
        type="button"
        aria-label="Next frame"
        title="Next frame (→)"
        disabled={isSingle}
        onClick={() => detach(step(1))}
      >
        <StepForward /> <small>Next</small>
      </button>
      <div className={styles.track}>
        {hasScores && <ScoreStrip />}
        {showsActivity && !isSingle && <ActivityStrip />}
        <input
          type="range"
          aria-label="Frame"
          min={first}
          max={first + last}
          value={first + frame}
          disabled={isSingle}
          onChange={(event) => detach(goTo(event.target.valueAsNumber - first, true))}
        />
      </div>
      {isPlaying && <Pace />}
      <span className={styles.position} title={input?.name} data-shown-frame={input && first + input.frame}>
        {first + (input?.frame ?? frame)} / {first + last}
        <span>{timeUs === undefined ? input?.name : formatDuration(timeUs)}</span>
      </span>
    </div>
  );
}
