import type { Recording } from '../formats/recording';
import type { Report } from '../formats/report';
import type { Model } from '../inference/catalogue';
import type { ModelSummary, RecordingSummary } from './protocol';
import { durationOf, eventOrigin, positionCount } from './timeline';

export function summariseModel({ manifest }: Model): ModelSummary {
  const { id, name, provenance, events, recipe } = manifest;
  return { id, name, provenance, usesEvents: events !== undefined, match: recipe.match };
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
    eventOrigin: eventOrigin(recording),
    census: events && index?.census,
    indexed: index?.progress,
    decisions: report.decisions,
    notes: [...report.notes, ...(recording.notes ?? [])],
  };
}
