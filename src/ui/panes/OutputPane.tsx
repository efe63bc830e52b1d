import type { ReactElement, ReactNode } from 'react';
import { CLIPPED_BLACK, CLIPPED_WHITE, HEAT, SIGNED } from '../../imaging/inspection';
import { refresh } from '../../state/renderer';
import { detach, type State, useStore } from '../../state/store';
import { changeView } from '../../state/view';
import { comparand, errorCaption, outputCaption } from './captions';
import { Key, Ramp } from './Legend';
import { Pane } from './Pane';
import styles from './Panes.module.css';
import { Picture } from './Picture';

function messageFor({ engine, runtimeShare, recording, output, freshness, error }: State): ReactNode {
  if (!engine) {
    return (
      !error && (
        <>
          Loading the runtime…
          <progress aria-label="Loading the runtime" value={runtimeShare ?? 0} />
        </>
      )
    );
  }
  if (recording?.frames === 0) return 'Restoration needs frames. Drop them together with the events.';
  if (freshness !== 'stopped') return !output && 'Restoring…';
  return (
    <>
      Not restored for these settings.
      <button type="button" onClick={() => detach(refresh())}>
        Try again
      </button>
    </>
  );
}

function badgeFor(state: State): ReactNode {
  const { isFlipped, look } = state;
  if (isFlipped) return `showing the ${comparand(state)}`;
  if (look.output === 'wipe') return `${comparand(state)} | output`;
  if (look.output !== 'picture')
    return <Ramp colours={look.output === 'signed' ? SIGNED : HEAT} label={errorCaption(state)} />;
  return (
    look.clipping && (
      <>
        <Key colour={CLIPPED_WHITE} label="clipped" /> <Key colour={CLIPPED_BLACK} label="black" />
      </>
    )
  );
}

/** Its labels describe the picture that it shows, which may be a moment behind the controls. */
export function OutputPane(): ReactElement {
  const state = useStore();
  const { look, freshness, isFlipped, output } = state;
  const other = comparand(state);
  const isMap = !isFlipped && (look.output === 'absolute' || look.output === 'signed');
  const shown = isFlipped ? other : isMap ? 'error' : 'output';
  const wipes = look.output === 'wipe' && !isFlipped;
  const wiper = wipes && (
    <input
      type="range"
      className={styles.wiper}
      aria-label="Wipe"
      min={0}
      max={1}
      step={0.002}
      value={look.wipe}
      onChange={({ target }) => changeView({ wipe: target.valueAsNumber })}
    />
  );
  const preview = output?.isPreview && <span className={styles.preview}>Preview: one view</span>;
  return (
    <Pane
      {...outputCaption(state)}
      probed={shown}
      isPhoto={!isMap}
      message={messageFor(state)}
      badge={badgeFor(state)}
      controls={
        <>
          {wiper}
          {preview}
        </>
      }
      freshness={freshness}
      cover={
        wipes
          ? {
              share: look.wipe,
              picture: <Picture id={other} label={`The ${other}, left of the wipe`} isPhoto />,
            }
          : undefined
      }
    >
      <Picture id={shown} label={isMap ? 'The error map' : 'The restored frame'} isPhoto={!isMap} />
      {look.clipping && !isFlipped && <Picture id="output clipping" label="The output's clipped pixels" />}
    </Pane>
  );
}
