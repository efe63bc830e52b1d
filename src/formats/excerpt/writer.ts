import type { Task } from '../../contract/task';
import type { Contrast } from '../../events/contrast';
import type { Events } from '../../events/events';
import type { TimeRange } from '../../events/window';
import { encodePng } from '../image/writer';
import type { Recording } from '../recording';
import { Archive } from '../zip/writer';
import { CONTENTS, type Contents, pathOf } from './contents';

function columnsOf({ t, x, y, p }: Events): BlobPart[] {
  return [t, x, y, p];
}

export interface ExcerptSpan {
  first: number;
  last: number;
  /** The events that moved windows reach. */
  surroundings?: TimeRange;
  contrast?: Contrast;
}

export async function writeExcerpt(
  recording: Recording,
  { first, last, surroundings, contrast }: ExcerptSpan,
  task: Task,
): Promise<Blob> {
  const { name, isSequence, frames, times, exposures, reference, prompts, events } = recording;
  const archive = new Archive();
  const listed: Contents['frames'] = [];
  for (let frame = first; frame <= last; frame++) {
    const index = frame - first;
    await task.step('Keeping the frames', index / (last - first + 1));
    await archive.add(pathOf('frames', index), encodePng(await frames.read(frame)));
    if (reference) await archive.add(pathOf('references', index), encodePng(await reference.read(frame)));
    if (events)
      await archive.add(pathOf('events', index), ...columnsOf(await events.ofFrame(frame, 'around', task)));
    listed.push({
      name: frames.name(frame),
      timeUs: times[frame],
      exposureUs: await exposures?.of(frame, task),
      prompt: prompts?.[frame],
      eventsBefore: (await events?.ofFrame(frame, 'before', task))?.t.length ?? 0,
      eventsAfter: (await events?.ofFrame(frame, 'after', task))?.t.length ?? 0,
    });
  }
  if (events && surroundings) {
    await archive.add(pathOf('surroundings'), ...columnsOf(await events.between(surroundings, task)));
  }
  const described: Contents = {
    formatVersion: 1,
    name,
    isSequence,
    hasReference: reference !== undefined,
    eventOrigin: events?.origin,
    eventClock: events?.clock,
    exposureSource: exposures?.source ?? 'unknown',
    contrast: contrast ?? events?.contrast,
    firstFrame: first + (recording.firstFrame ?? 0),
    frames: listed,
  };
  await archive.add(CONTENTS, JSON.stringify(described));
  return archive.finish();
}
