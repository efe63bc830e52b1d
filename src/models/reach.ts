/** The one statement of which frames and events an output depends on. */
import { DEFAULT_SETTINGS, type EventOptions, type Settings } from '../contract/settings';
import { COLOUR } from '../events/colour-events';
import type { FilterKind } from '../events/filters';
import { type WindowKind, windowFrames } from '../events/window';
import { FILTER_REACH } from '../formats/filter-steps';
import { type Manifest, SEE_NET_EVENTS } from './manifest';
import { recipeOf } from './recipe';

/** So many frames on either side of one. */
export interface Span {
  before: number;
  after: number;
}

/** What one run of the model reads. Inputs of equal reach are shared between models, so it is plain data. */
export interface InputReach extends EventOptions {
  /** The frames between which its events lie, or from which they are made. */
  eventFrames: Span;
  /** Undefined for a model that makes its own events from those frames, whatever a camera recorded. */
  window?: WindowKind;
  filter?: FilterKind;
}

export interface Reach {
  input: InputReach;
  /** The frames whose outputs may be averaged into this one's. Each has an input of its own. */
  averaged: Span;
}

/** Event-SCAM averages seven frames. */
const AVERAGED = 3;

export function around(frames: number): Span {
  return { before: frames, after: frames };
}

export function spanOfWindow(window: WindowKind): Span {
  const [first, last] = windowFrames(0, window);
  return { before: Math.abs(first), after: last };
}

/** A filter's times are its own, so of the event options only the contrast threshold counts. */
function filterReach(filter: FilterKind, { contrast }: EventOptions): InputReach {
  const eventFrames = { before: filter === 'complementary' ? FILTER_REACH : 1, after: 1 };
  return { ...DEFAULT_SETTINGS.events, contrast, filter, window: 'around', eventFrames };
}

export function reachOf(manifest: Manifest, { recipe, events }: Pick<Settings, 'recipe' | 'events'>): Reach {
  const { window } = manifest.events ?? SEE_NET_EVENTS;
  const source =
    window === 'five'
      ? { eventFrames: around((COLOUR.FRAMES - 1) / 2) }
      : { eventFrames: spanOfWindow(window), window };
  return {
    input: manifest.filter ? filterReach(manifest.filter, events) : { ...source, ...events },
    averaged: around(recipeOf(manifest, recipe).temporal ? AVERAGED : 0),
  };
}

/** Every frame that is read for one output, under a window that the user has not moved. */
export function framesReached({ input: { eventFrames }, averaged }: Reach): Span {
  return { before: averaged.before + eventFrames.before, after: averaged.after + eventFrames.after };
}
