import type { Burst, RecordingSummary, Source } from '../contract/messages';
import type { Task } from '../contract/task';
import { type Opened, openDropped } from '../formats/open';
import type { Recording } from '../formats/recording';
import { Report } from '../formats/report';
import { durationOf, eventOrigin, hasNeighbours, positionCount } from './timeline';

export interface OpenRecording {
  id: number;
  source: Source;
  opened: Opened;
  /** The opened recording, or its degraded form. */
  recording: Recording;
}

function burstRecording({ frames, times, camera }: Burst): Recording {
  return {
    name: 'Webcam',
    format: 'Camera frames',
    isSequence: true,
    times,
    camera,
    frames: { count: frames.length, name: () => 'webcam', read: (index) => Promise.resolve(frames[index]) },
  };
}

export async function openSource(source: Source, task: Task): Promise<Opened> {
  if ('files' in source) return openDropped(source, task);
  const recording =
    'burst' in source
      ? burstRecording(source.burst)
      : await (await import('../formats/excerpt/reader')).openExcerpt(source.excerpt);
  return { recording, report: new Report(), close: () => undefined };
}

export function summariseRecording({
  id,
  recording,
  opened: { report, leftOut, recording: original },
}: OpenRecording): RecordingSummary {
  const { name, format, isSequence, frames, events, index, reference, prompts } = recording;
  return {
    id,
    name,
    format,
    isSequence,
    frames: frames.count,
    positions: positionCount(recording),
    durationUs: durationOf(recording),
    sensor: events?.sensor,
    hasPrompt: reference !== undefined || prompts !== undefined,
    hasReference: reference !== undefined,
    isSee: recording.see !== undefined,
    eventOrigin: eventOrigin(recording),
    original: { isClip: hasNeighbours(original), hasEvents: original.events !== undefined },
    census: events && index?.census,
    indexed: index?.progress,
    decisions: report.decisions,
    notes: [...report.notes, ...(recording.notes ?? [])],
    leftOut,
  };
}
