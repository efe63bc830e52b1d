/** The ways of making a picture from events without a network. */
import type { Frame, Size } from '../imaging/frame';
import { complementary, type FilterSteps } from './complementary';
import type { Thresholds } from './double-integral';
import { edi } from './edi';
import type { Events } from './events';
import type { TimeRange } from './window';

export const FILTER_KINDS = ['edi', 'complementary'] as const;
export type FilterKind = (typeof FILTER_KINDS)[number];

/** All that a filter reads besides the events and their thresholds. */
export type FilterFrames =
  | { kind: 'edi'; frame: Frame; exposure: TimeRange; instant?: number }
  | { kind: 'complementary'; steps: FilterSteps };

export type Filter = FilterFrames & { events: Events; thresholds: Thresholds };

export function sizeOfFilter(filter: FilterFrames): Size {
  return filter.kind === 'edi' ? filter.frame : filter.steps.size;
}

export function filterNeedsFrames(kind: FilterKind | undefined): boolean {
  return kind !== 'complementary';
}

/** Three planes. */
export function runFilter(filter: Filter): Float32Array<ArrayBuffer> {
  return filter.kind === 'edi'
    ? edi(filter.frame, filter.events, filter.exposure, filter.thresholds, filter.instant)
    : complementary(filter.steps, filter.events, filter.thresholds);
}
