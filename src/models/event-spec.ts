/** How a model wants its events. */
import * as z from 'zod/mini';
import { parse } from '../contract/parse';
import { COLOUR } from '../events/colour-events';
import { VOXEL_RULES, type VoxelSpec } from '../events/voxels';
import { WINDOW_KINDS } from '../events/window';

export const eventSpec = z
  .strictObject({
    rule: z.enum([...VOXEL_RULES, 'anchored', 'colour']),
    bins: z.int().check(z.gte(1), z.lte(256)),
    scale: z._default(z.number(), 1),
    window: z.enum([...WINDOW_KINDS, 'exposure', 'five']),
    padding: z._default(z.enum(['zeros', 'mirror']), 'zeros'),
    exposure: z.optional(
      z.strictObject({
        bins: z.int().check(z.gte(2), z.lte(16), z.multipleOf(2)),
        thresholds: z._default(z.array(z.number().check(z.gt(0))).check(z.maxLength(8)), []),
      }),
    ),
    counts: z.optional(z.boolean()),
  })
  .check(
    z.refine(
      ({ rule, window, bins, scale }) =>
        rule === 'colour' ? window === 'five' && bins === COLOUR.CHANNELS && scale === 1 : window !== 'five',
      'The rule "colour" goes with the window "five", 30 bins and a scale of 1, and no other rule does',
    ),
    z.refine(
      ({ rule, bins }) => rule !== 'anchored' || bins % 2 === 0,
      'The rule "anchored" needs an even number of bins',
    ),
    z.refine(
      ({ rule, exposure, counts }) => rule === 'anchored' || (!exposure && !counts),
      'Only the rule "anchored" has "exposure" and "counts"',
    ),
  );

export type EventSpec = z.output<typeof eventSpec>;

/** What is shown, and what `voxels()` gives, under a model that takes no events. */
export const SEE_NET_EVENTS: EventSpec = {
  rule: 'sign',
  bins: 64,
  scale: 1,
  window: 'around',
  padding: 'zeros',
};

/** Another rule starts without the channels that only `anchored` has. */
export function changedEventSpec(spec: EventSpec, changes: Partial<VoxelSpec>): EventSpec {
  const isSameRule = (changes.rule ?? spec.rule) === spec.rule;
  const kept = isSameRule ? spec : { ...spec, exposure: undefined, counts: undefined };
  return parse(eventSpec, { ...kept, ...changes }, 'That voxel grid is not valid.');
}
