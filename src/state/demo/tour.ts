/** Five short steps for a newcomer. Each sets the whole view, so that they can be taken in any order. */
import { DEFAULT_SETTINGS, type Settings } from '../../contract/settings';
import { DEFAULT_VIEW, EVENTS_WIPE, type ViewSettings } from '../../contract/view-settings';
import { loadInstead, open } from '../opening';
import { sampleOpening } from '../sample-opening';
import { SIMULATED, sampleNamed } from '../samples';
import { type PaneName, useStore } from '../store';

interface Step {
  title: string;
  text: string;
  sample: string;
  large: PaneName;
  settings?: Partial<Settings>;
  view?: Partial<ViewSettings>;
}

export const TOUR: Step[] = [
  {
    title: 'A dark frame',
    text: 'With little light, a camera keeps its shutter open for long. The frame comes out dark, noisy and blurred.',
    sample: 'blur',
    large: 'input',
  },
  {
    title: 'What an event is',
    text: 'An event camera’s pixel reports, within microseconds, each time that it gets a little brighter (ON) or darker (OFF). Moving edges fire, even in the dark.',
    sample: 'blur',
    large: 'events',
  },
  {
    title: 'B, the brightness',
    text: 'You choose how bright the picture should be: B is its mean value, from 0 to 1. Drag the slider below.',
    sample: 'blur',
    large: 'output',
    settings: { fromReference: false, brightness: 0.3 },
  },
  {
    title: 'Events off and on',
    text: 'Left of the line, the network has only the frame. Right of it, it has the events too. Drag the line.',
    sample: 'blur',
    large: 'output',
    view: EVENTS_WIPE,
  },
  {
    title: 'A failure',
    text: 'With a thousand times too little light, colours drift and fine patterns smear. The Lab helps to find out why a case fails.',
    sample: 'failure',
    large: 'output',
    view: { output: 'wipe' },
  },
];

export function endTour(): void {
  useStore.setState({ tour: undefined });
}

/** A step past the last ends the tour. */
export async function showStep(index: number): Promise<void> {
  if (index >= TOUR.length) return endTour();
  const step = Math.max(index, 0);
  const { settings, view, sample: id } = TOUR[step];
  const sample = sampleNamed(id) ?? SIMULATED[0];
  useStore.setState({ tour: { step, large: TOUR[step].large }, panel: undefined });
  const viewed = { settings: { ...DEFAULT_SETTINGS, ...settings }, view: { ...DEFAULT_VIEW, ...view } };
  await loadInstead(async (engine, signal) => {
    const state = useStore.getState();
    if (state.sample === sample && state.degradation === sample.degradation) useStore.setState(viewed);
    else await open(engine, await sampleOpening(sample, sample.degradation, 0, signal), { viewed, signal });
  });
}

/** The tour ends when the user opens something else. */
export function followTour(): void {
  useStore.subscribe(({ tour, sample, recording }, previous) => {
    if (tour && recording?.id !== previous.recording?.id && !TOUR.some((step) => step.sample === sample?.id))
      endTour();
  });
}
