import type { ReactElement } from 'react';
import { DEFAULT_SETTINGS } from '../../contract/settings';
import { type State, selectedModel, useStore } from '../../state/store';
import { changeView, eventView } from '../../state/view';
import { eventsCaption } from './captions';
import { eventKeys } from './keys';
import { Legend } from './Legend';
import { Pane } from './Pane';
import styles from './Panes.module.css';
import { Picture } from './Picture';

function messageFor(state: State): string | undefined {
  const { input } = state;
  if (input?.neighbourProblem && input.eventOrigin === 'synthesised') return input.neighbourProblem;
  const isOwnMap = eventView(state) === 'shown' && !input?.hasEmptyGrid;
  if (input?.eventCount !== 0 || isOwnMap) return undefined;
  if (input.hasEmptyGrid) return 'A still has no neighbouring frames, so this model runs with an empty grid.';
  return input.eventOrigin === 'none'
    ? 'No events: restored from the frame alone.'
    : 'No events in this window.';
}

/** The raw events, and the maps that the model makes of them. */
function ShownPicker(): ReactElement | null {
  const shows = useStore((state) => selectedModel(state)?.shows);
  const chosen = useStore((state) => (eventView(state) === 'shown' ? state.view.shown : -1));
  // The first screen stays simple.
  const isWanted = useStore(
    ({ panel, settings }) => panel === 'lab' || settings.model !== DEFAULT_SETTINGS.model,
  );
  if (!shows?.length || (!isWanted && chosen < 0)) return null;
  return (
    <div className={styles.choices}>
      <button type="button" aria-pressed={chosen < 0} onClick={() => changeView({ events: 'polarity' })}>
        Raw events
      </button>
      {shows.map(({ label }, shown) => (
        <button
          key={label}
          type="button"
          aria-pressed={chosen === shown}
          onClick={() => changeView({ events: 'shown', shown })}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

export function EventsPane(): ReactElement {
  const state = useStore();
  const [caption, message, view] = [eventsCaption(state), messageFor(state), eventView(state)];
  const { overlay } = state.view;
  return (
    <Pane
      {...caption}
      probed="event map"
      isPhoto={overlay}
      legend={caption.detail && <Legend keys={eventKeys(state)} />}
      message={message}
      controls={<ShownPicker />}
    >
      <Picture
        id={view === 'polarity' ? 'events' : 'event map'}
        under={overlay ? 'input' : undefined}
        label={view === 'polarity' ? 'The net polarity of the events at each pixel' : 'A map of the events'}
      />
    </Pane>
  );
}
