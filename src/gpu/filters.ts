import type { Filter } from '../events/filters';
import { complementary } from './complementary';
import { edi } from './edi';
import { type EventUploader, releaseEvents } from './events';
import type { Gpu } from './gpu';

/** The twin of events/filters.ts. The caller releases the planes. */
export function runFilter(gpu: Gpu, uploader: EventUploader, filter: Filter): GPUBuffer {
  const events = uploader.upload(filter.events);
  try {
    return filter.kind === 'edi'
      ? edi(gpu, filter.frame, events, filter.exposure, filter.thresholds, filter.instant)
      : complementary(gpu, filter.steps, events, filter.thresholds);
  } finally {
    releaseEvents(gpu, events);
  }
}
