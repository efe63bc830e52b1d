/** An excerpt is a zip of a few frames, their references and their events, as the app had read them. */

import * as z from 'zod/mini';
import { CONTRAST_METHODS } from '../../events/contrast';
import { EXPOSURE_SOURCES } from '../recording';

export const CONTENTS = 'excerpt.json';

/** What one release writes, every later one must open. */
export const contents = z.object({
  formatVersion: z.literal(1),
  name: z.string(),

  isSequence: z.boolean(),
  hasReference: z.boolean(),
  eventOrigin: z.optional(z.enum(['recorded', 'simulated'])),
  /** Release 0.4.1 stored neither this nor exposures. */
  eventClock: z.optional(z.enum(['shared', 'own'])),
  exposureSource: z.optional(z.enum(EXPOSURE_SOURCES)),
  /** The whole recording's, which these few frames would not give again. */
  contrast: z.optional(
    z.object({
      threshold: z.number().check(z.gt(0), z.lte(1)),
      imbalance: z.number().check(z.gt(-1), z.lt(1)),
      method: z.enum(CONTRAST_METHODS),
    }),
  ),
  /** Its place in the whole recording, by which a recurrent model's state restarts. */
  firstFrame: z.optional(z.int().check(z.gte(0))),
  frames: z
    .array(
      z.object({
        name: z.string(),
        timeUs: z.number(),
        exposureUs: z.optional(
          z.object({ from: z.number(), to: z.number() }).check(z.refine(({ from, to }) => to >= from)),
        ),
        prompt: z.optional(z.number().check(z.gte(0), z.lte(1))),
        /** Its events file holds the window around it. The other two windows are that file's start and end. */
        eventsBefore: z._default(z.int().check(z.gte(0)), 0),
        eventsAfter: z._default(z.int().check(z.gte(0)), 0),
      }),
    )
    .check(z.minLength(1)),
});

export type Contents = z.output<typeof contents>;

export function pathOf(kind: 'frames' | 'references' | 'events' | 'surroundings', index = 0): string {
  return `${kind}/${index}.${kind === 'frames' || kind === 'references' ? 'png' : 'bin'}`;
}
