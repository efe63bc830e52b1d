import { type ReactElement, useMemo, useState } from 'react';
import { WINDOW_BOUNDS } from '../../contract/settings';
import { type Region, wholeOf } from '../../imaging/frame';
import { regionWithin } from '../../imaging/inspection';
import { change } from '../../state/settings';
import { detach, type State, selectedModel, useStore } from '../../state/store';
import { CommandButtons } from '../commands/CommandButtons';
import { SliderField } from '../widgets/SliderField';
import { Switch } from '../widgets/Switch';
import { EventCloud } from './EventCloud';
import { PixelTrace } from './PixelTrace';
import { useEngineAnswer } from './useEngineAnswer';

const TRACED_FRAMES = 3;

/** In the pixels of the recording, which a large frame's panes show reduced. */
function regionOf({ view, input }: Pick<State, 'view' | 'input'>): Region | undefined {
  if (!input) return undefined;
  const { left, top, width, height } = regionWithin(view.region, input) ?? wholeOf(input);
  const scaled = (length: number): number =>
    Math.floor((length * (input.reducedFrom ?? input).width) / input.width);
  return { left: scaled(left), top: scaled(top), width: scaled(width), height: scaled(height) };
}

function Nearby({ region, as }: { region: Region; as: 'cloud' | 'trace' }): ReactElement {
  const { frame, events } = useStore((state) => state.settings);
  const nearby = useEngineAnswer([frame, events, region], (engine, { settings }) =>
    engine.nearbyEvents(settings, region, as === 'cloud' ? 1 : TRACED_FRAMES),
  );
  if (!nearby) return <p>Reading the events…</p>;
  return as === 'cloud' ? <EventCloud nearby={nearby} region={region} /> : <PixelTrace nearby={nearby} />;
}

function InstantSlider(): ReactElement {
  const instant = useStore((state) => state.settings.events.instant);
  const hasExposure = useStore(({ input }) => Boolean(input?.exposure?.lengthUs));
  const isEdi = useStore((state) => selectedModel(state)?.filter === 'edi');
  const edi = useStore(({ engine }) => engine?.models.find(({ filter }) => filter === 'edi')?.id);
  if (!hasExposure) return <p>This frame has no exposure to move through. Recording lets you set one.</p>;
  return isEdi ? (
    <SliderField
      label="Instant within the exposure"
      {...WINDOW_BOUNDS.instant}
      value={instant}
      onChange={(value) => detach(change({ instant: value }, { isPreview: true }))}
    />
  ) : (
    <button type="button" onClick={() => detach(change({ model: edi }))}>
      Move through the exposure
    </button>
  );
}

export function TimeSection(): ReactElement {
  const [shows, setShows] = useState({ cloud: false, trace: false });
  const [view, input] = [useStore((state) => state.view), useStore((state) => state.input)];
  const showsActivity = useStore((state) => state.showsActivity);
  const hasTimeline = useStore(({ recording }) => (recording?.positions ?? 0) > 1);
  const region = useMemo(() => regionOf({ view, input }), [view, input]);
  const pixel = region && {
    left: region.left + (region.width >> 1),
    top: region.top + (region.height >> 1),
    width: 1,
    height: 1,
  };
  return (
    <>
      <h3>Time</h3>
      <Switch
        label="Event rate on the timeline"
        checked={showsActivity}
        disabled={!hasTimeline}
        onChange={(isOn) => useStore.setState({ showsActivity: isOn })}
      />
      <InstantSlider />
      <CommandButtons ids={['draw-region', 'clear-region']} />
      <Switch
        label="The region in x, y and time"
        checked={shows.cloud}
        onChange={(cloud) => setShows({ ...shows, cloud })}
      />
      {shows.cloud && region && <Nearby region={region} as="cloud" />}
      <Switch
        label={`Trace its middle pixel${pixel ? `, ${pixel.left}, ${pixel.top}` : ''}`}
        checked={shows.trace}
        onChange={(trace) => setShows({ ...shows, trace })}
      />
      {shows.trace && pixel && <Nearby region={pixel} as="trace" />}
    </>
  );
}
