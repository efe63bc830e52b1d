import * as z from 'zod/mini';
import { degradation } from './degradation';
import { storedSettings } from './settings';
import { viewSchema } from './view-settings';

export const CASE_EXTENSION = '.evlux';
export const LONGEST_NOTE = 2000;

/** A pin's record, and a case file's case.json. What one release stores, every later one must open. */
export const caseSchema = z.object({
  formatVersion: z.literal(1),
  id: z.string().check(z.minLength(1)),
  pinnedAt: z.number(),
  note: z.string().check(z.maxLength(LONGEST_NOTE)),
  /** The names of the recording, the frame and the model. */
  names: z.object({ recording: z.string(), frame: z.string(), model: z.string() }),
  settings: storedSettings,
  look: viewSchema,
  /** Where `settings.frame` lies in the excerpt. */
  excerptFrame: z.int().check(z.gte(0)),
  /** How to find the whole recording, if it is at hand. */
  origin: z.object({
    sample: z.optional(z.string()),
    fingerprint: z.optional(z.string()),
    choices: z.record(z.string(), z.string()),
    degradation: z.optional(degradation),
  }),
});

export type Case = z.output<typeof caseSchema>;

export interface Pin {
  case: Case;
  excerpt: Blob;
  /** The pinned picture, as a PNG, if it is of a results folder. */
  result?: Blob;
}
