import type { ReactElement, ReactNode } from 'react';
import { CLIPPED_BLACK, CLIPPED_WHITE } from '../../imaging/inspection';
import { renderer } from '../../state/services';
import { change } from '../../state/settings';
import { detach, type State, selectedModel, useStore } from '../../state/store';
import { changeView } from '../../state/view';
import { comparand, outputCaption, sidesOf } from './captions';
import { errorKeys } from './keys';
import { Legend } from './Legend';
import { Pane } from './Pane';
import styles from './Panes.module.css';
import { Picture } from './Picture';

const CLIPPING_KEYS = [
  { colours: [CLIPPED_WHITE], label: 'clipped' },
  { colours: [CLIPPED_BLACK], label: 'black' },
];

function messageFor(state: State): ReactNode {
  const { engine, runtimeShare, recording, output, freshness, error } = state;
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
  if (recording?.frames === 0 && selectedModel(state)?.needsFrames) {
    return (
      <>
        Restoration needs frames. Drop them together with the events, or choose a model that needs none.
        {engine.models
          .filter(({ needsFrames }) => !needsFrames)
          .map(({ id, name }) => (
            <button key={id} type="button" onClick={() => detach(change({ model: id }))}>
              {name}
            </button>
          ))}
      </>
    );
  }
  if (freshness !== 'stopped') return !output && 'Restoring…';
  return (
    <>
      Not restored for these settings.
      <button type="button" onClick={() => detach(renderer.refresh())}>
        Try again
      </button>
    </>
  );
}

function badgeFor(state: State): ReactNode {
  const { isFlipped, view } = state;
  if (isFlipped) return `showing ${comparand(state) === 'other' ? '' : 'the '}${sidesOf(state)[0]}`;
  if (view.output === 'absolute' || view.output === 'signed') return <Legend keys={errorKeys(state)} />;
  return view.clipping && <Legend keys={CLIPPING_KEYS} />;
}

/** Its labels describe the picture that it shows, which may be a moment behind the controls. */
export function OutputPane(): ReactElement {
  const state = useStore();
  const { view, freshness, isFlipped, output } = state;
  const other = comparand(state);
  const isMap = !isFlipped && (view.output === 'absolute' || view.output === 'signed');
  const shown = isFlipped ? other : isMap ? 'error' : 'output';
  const wipes = view.output === 'wipe' && !isFlipped;
  const wiper = wipes && (
    <input
      type="range"
      className={styles.wiper}
      aria-label="Wipe"
      min={0}
      max={1}
      step={0.002}
      value={view.wipe}
      onChange={({ target }) => changeView({ wipe: target.valueAsNumber })}
    />
  );
  const [left, right] = sidesOf(state);
  const sides = wipes && state.output && (
    <div className={styles.sides} data-sides>
      <div style={{ flex: `0 0 calc(${100 * view.wipe}% - 0.3rem)` }}>
        <span>{left}</span>
      </div>
      <div>
        <span>{right}</span>
      </div>
    </div>
  );
  const preview = output?.isPreview && <span className={styles.preview}>Preview</span>;
  return (
    <Pane
      {...outputCaption(state)}
      probed={shown}
      isPhoto={!isMap}
      message={messageFor(state)}
      badge={badgeFor(state)}
      controls={
        <>
          {sides}
          {wiper}
          {preview}
        </>
      }
      freshness={freshness}
      cover={
        wipes
          ? {
              share: view.wipe,
              id: other,
              picture: <Picture id={other} label={`The ${left}, left of the wipe`} isPhoto />,
            }
          : undefined
      }
    >
      <Picture id={shown} label={isMap ? 'The error map' : 'The restored frame'} isPhoto={!isMap} />
      {view.clipping && !isFlipped && <Picture id="output clipping" label="The output's clipped pixels" />}
    </Pane>
  );
}
