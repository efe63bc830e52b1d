/** What the colours of a false-colour picture mean. The panes and the figures share them. */
import { MOST_COUNTED, type ViewSettings } from '../../contract/view-settings';
import { OFF_COLOUR, ON_COLOUR } from '../../events/picture';
import { HEAT, SIGNED } from '../../imaging/inspection';
import type { Manifest } from '../../models/manifest';
import { type State, selectedModel } from '../../state/store';
import { eventView } from '../../state/view';
import { errorCaption } from './captions';

/** One colour, or a ramp of several. */
export interface ColourKey {
  colours: (readonly number[])[];
  label: string;
}

export const POLARITY_KEYS: ColourKey[] = [
  { colours: [ON_COLOUR], label: 'ON' },
  { colours: [OFF_COLOUR], label: 'OFF' },
];

export function shownKeys({ as }: Manifest['shows'][number]): ColourKey[] {
  return {
    polarity: POLARITY_KEYS,
    mask: [{ colours: HEAT, label: '0 to 1' }],
    signed: [{ colours: SIGNED, label: '−1 to 1' }],
    picture: [],
  }[as];
}

export function eventKeys(state: State): ColourKey[] {
  const shown = selectedModel(state)?.shows.at(state.view.shown);
  const keys: Record<ViewSettings['events'], ColourKey[]> = {
    polarity: POLARITY_KEYS,
    bin: [{ colours: SIGNED, label: 'OFF to ON' }],
    counts: [{ colours: HEAT, label: `0 to ${MOST_COUNTED}` }],
    shown: shown ? shownKeys(shown) : [],
  };
  return keys[eventView(state)];
}

export function errorKeys(state: State): ColourKey[] {
  return [{ colours: state.view.output === 'signed' ? SIGNED : HEAT, label: errorCaption(state) }];
}
