import type { Publication, RecordingSummary } from '../contract/messages';
import type { Recording } from '../formats/recording';
import type { Report } from '../formats/report';
import { ARCHITECTURES } from '../models/model';
import { durationOf, eventOrigin, positionCount } from './timeline';

export function listPublications(): Publication[] {
  return ARCHITECTURES.flatMap(({ manifest: { name, checkpoint } }) =>
    checkpoint?.published ? [{ name, ...checkpoint.published }] : [],
  );
}

export function summariseRecording(id: number, recording: Recording, report: Report): RecordingSummary {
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
    census: events && index?.census,
    indexed: index?.progress,
    decisions: report.decisions,
    notes: [...report.notes, ...(recording.notes ?? [])],
  };
}
