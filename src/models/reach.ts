/** The one statement of which frames and events an output depends on. */
import { DEFAULT_SETTINGS, type EventOptions, type RestoreSettings } from '../contract/settings';
import { COLOUR } from '../events/colour-events';
import type { FilterKind } from '../events/filters';
import { type WindowKind, windowFrames } from '../events/window';
import { FILTER_REACH } from '../formats/filter-steps';
import { SEE_NET_EVENTS } from './event-spec';
import type { Manifest } from './manifest';
import { recipeOf } from './recipe';
import type { StateSpec } from './state-spec';

/** So many frames on either side of one. */
export interface Span {
  before: number;
  after: number;
}

/** What one run of the model reads. Inputs of equal reach are shared between models, so it is plain data. */
export interface InputReach extends EventOptions {
  /** The neighbours that it sees. */
  frames: Span;
  /** The frames between which its events lie, or from which they are made. */
  eventFrames: Span;
  /** Undefined for a model that makes its own events from those frames, whatever a camera recorded. */
  window?: WindowKind | 'exposure';
  /** Only where the events are placed by the frame's exposure. */
  anchored?: true;
  /** When false, the exposure has no length. */
  sharpen?: false;
  filter?: FilterKind;
}

export interface Reach {
  input: InputReach;
  /** The frames whose outputs may be averaged into this one's. Each has an input of its own. */
  averaged: Span;
  /** Each of those also depends on the inputs of the frames since its state last started. */
  state?: StateSpec;
}

/** Event-SCAM averages seven frames. */
const AVERAGED = 3;

export function around(frames: number): Span {
  return { before: frames, after: frames };
}

export function spanOfWindow(window: WindowKind | 'exposure'): Span {
  if (window === 'exposure') return around(0);
  const [first, last] = windowFrames(0, window);
  return { before: Math.abs(first), after: last };
}

/** A filter's times are its own, so of the event options the window and synthesis do not count. */
function filterReach(filter: FilterKind, options: EventOptions): InputReach {
  const eventFrames = { before: filter === 'complementary' ? FILTER_REACH : 1, after: 1 };
  const { windowLength, windowOffsetMs, threshold } = DEFAULT_SETTINGS.events;
  return {
    ...options,
    windowLength,
    windowOffsetMs,
    threshold,
    filter,
    window: 'around',
    frames: around(0),
    eventFrames,
  };
}

export function reachOf(
  manifest: Manifest,
  { recipe, events, grid }: Pick<RestoreSettings, 'recipe' | 'events' | 'grid'>,
): Reach {
  const { rule, window } = grid ?? manifest.events ?? SEE_NET_EVENTS;
  const { temporal, sharpen } = recipeOf(manifest, recipe);
  const anchored = rule === 'anchored' || window === 'exposure' ? (true as const) : undefined;
  const source =
    window === 'five'
      ? { eventFrames: around((COLOUR.FRAMES - 1) / 2) }
      : { eventFrames: spanOfWindow(window), window };
  return {
    input:
      manifest.filter && !anchored
        ? filterReach(manifest.filter, events)
        : {
            frames: manifest.frames ?? around(0),
            ...source,
            anchored,
            sharpen: sharpen === false ? sharpen : undefined,
            ...events,
          },
    averaged: around(temporal ? AVERAGED : 0),
    state: manifest.state,
  };
}

export function spanOfInput({ frames, eventFrames }: InputReach): Span {
  return {
    before: Math.max(frames.before, eventFrames.before),
    after: Math.max(frames.after, eventFrames.after),
  };
}

/** Every frame that is read for one output, under a window that the user has not moved. */
export function framesReached({ input, averaged }: Reach): Span {
  const { before, after } = spanOfInput(input);
  return { before: averaged.before + before, after: averaged.after + after };
}
