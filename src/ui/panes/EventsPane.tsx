import type { ReactElement } from 'react';
import { type EventOrigin, OFF_COLOUR, ON_COLOUR } from '../../engine/protocol';
import { useStore } from '../../state/store';
import { formatCount, formatDuration } from '../format';
import { Pane } from './Pane';
import styles from './Panes.module.css';
import { Picture } from './Picture';

const ORIGINS: Record<EventOrigin, string> = {
  recorded: 'recorded',
  simulated: 'simulated',
  synthesised: 'synthesised from the frames',
  none: 'none',
};

function Key({ colour, label }: { colour: readonly number[]; label: string }): ReactElement {
  return (
    <span className={styles.key}>
      <i style={{ background: `rgb(${colour.join(' ')})` }} />
      {label}
    </span>
  );
}

export function EventsPane(): ReactElement {
  const moment = useStore((state) => state.moment);
  const isUnused = useStore((state) => state.output?.usedEvents === false);
  const overlay = useStore((state) => state.overlaysEvents);
  const isEmpty = moment?.eventCount === 0;
  const detail = moment && !isEmpty && (
    <>
      <Key colour={ON_COLOUR} label="ON" /> <Key colour={OFF_COLOUR} label="OFF" />{' '}
      {formatCount(moment.eventCount)} in {formatDuration(moment.eventSpanUs)}
    </>
  );
  const emptiness =
    moment?.eventOrigin === 'none'
      ? 'No events: restored from the frame alone.'
      : 'No events in this window.';
  return (
    <Pane
      title="Events"
      tag={moment && ORIGINS[moment.eventOrigin] + (isUnused && !isEmpty ? ', not used' : '')}
      detail={detail}
      message={moment?.neighbourProblem ?? (isEmpty && emptiness)}
    >
      <Picture
        pane="events"
        under={overlay ? 'input' : undefined}
        label="The net polarity of the events at each pixel"
      />
    </Pane>
  );
}
