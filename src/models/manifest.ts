import * as z from 'zod/mini';
import { parse } from '../contract/parse';
import { FILTER_KINDS } from '../events/filters';
import { MATCH_METHODS } from '../imaging/mean-matching';
import { VIEW_COUNTS } from '../imaging/views';
import { eventSpec } from './event-spec';
import { stateSpec } from './state-spec';
import { wiringFaults } from './values';

/** Orders of a graph's axes other than NCHW. T is time, over the frames of the value `frames`. */
const AXES = ['NHWC', 'NTCHW', 'NCTHW'] as const;
/** An exposure is given in milliseconds, in seconds, or as a share of the time between frames. */
export const EXPOSURE_UNITS = ['ms', 's', 'interval'] as const;

/** A graph's input or output, and the value that it reads or writes. One name serves for both. */
const port = z.union([
  z.pipe(
    z.string(),
    z.transform((name): { name: string; value: string; axes?: Axes } => ({ name, value: name })),
  ),
  z.strictObject({ name: z.string(), value: z.string(), axes: z.optional(z.enum(AXES)) }),
]);

const step = z.strictObject({
  graph: z.string(),
  /** The same in half precision, with float32 inputs and outputs. */
  fp16Graph: z.optional(z.string()),
  /** Put before the graph's external data locations, to give keys of a checkpoint. */
  weights: z._default(z.string(), ''),
  /** In kFLOP a pixel. It weighs the step in the progress bar. */
  cost: z._default(z.number().check(z.gte(0)), 1),
  inputs: z.array(port),
  outputs: z.array(port).check(z.minLength(1)),
});

const scheduling = {
  repeat: z._default(z.int().check(z.gte(1), z.lte(1000)), 1),
  when: z._default(z.enum(['always', 'brightening', 'darkening']), 'always'),
  wholeFrame: z._default(z.boolean(), false),
};

/** Several graphs in a row, or a single one written in place. */
const stage = z.union([
  z.strictObject({
    steps: z.array(step).check(z.minLength(1)),
    keeps: z.array(z.string()).check(z.minLength(1)),
    ...scheduling,
  }),
  z.pipe(
    z.extend(step, scheduling),
    z.transform(({ repeat, when, wholeFrame, ...only }) => {
      return { steps: [only], keeps: only.outputs.map(({ value }) => value), repeat, when, wholeFrame };
    }),
  ),
]);

const recipe = z.strictObject({
  match: z.enum(MATCH_METHODS),
  views: z._default(z.literal(VIEW_COUNTS), 1),
  temporal: z._default(z.boolean(), false),
  /** Offers a switch that gives every frame an exposure of no length. */
  sharpen: z.optional(z.boolean()),
});
/** A value at the frame's size, which the events pane offers. A picture has three channels, the others one. */
const shown = z.strictObject({
  value: z.string(),
  label: z.string(),
  as: z.enum(['polarity', 'mask', 'signed', 'picture']),
});
const side = z.int().check(z.gte(8), z.lte(4096));

const rank = z._default(z.int().check(z.gte(0), z.lte(4)), 4);
const neighbours = z._default(z.int().check(z.gte(0), z.lte(8)), 0);

const fields = z.strictObject({
  formatVersion: z.literal(1),
  id: z.string().check(z.minLength(1)),
  name: z.string().check(z.minLength(1)),
  provenance: z.strictObject({ weights: z.enum(['ours', 'user', 'none']), description: z.string() }),
  /** Marks graphs without weights, which wait for a checkpoint. */
  checkpoint: z.optional(
    z.strictObject({
      unused: z.string(),
      published: z.optional(
        z.strictObject({ authors: z.string(), code: z.url(), download: z.url(), file: z.string() }),
      ),
    }),
  ),
  repeatLabel: z.optional(z.string()),
  /** How many networks run one after another, for the count of passes. */
  cascade: z._default(z.int().check(z.gte(1)), 1),
  shows: z._default(z.array(shown), []),
  events: z.optional(eventSpec),
  /** In place of a network. It provides the value `filtered`. */
  filter: z.optional(z.enum(FILTER_KINDS)),
  frames: z.optional(z.strictObject({ before: neighbours, after: neighbours })),
  exposure: z.optional(z.strictObject({ unit: z.enum(EXPOSURE_UNITS), rank })),
  state: z.optional(stateSpec),
  range: z._default(
    z.tuple([z.number(), z.number()]).check(z.refine(([black, white]) => black < white)),
    [0, 1],
  ),
  brightnessRank: rank,
  sizeMultiple: z._default(z.int().check(z.gte(1), z.lte(256)), 1),
  fixedSize: z.optional(z.strictObject({ width: side, height: side })),
  tileMargin: z.optional(z.int().check(z.gte(0), z.lte(256))),
  widestTensor: z._default(z.int().check(z.gte(1)), 64),
  gpuOnly: z._default(z.boolean(), false),
  /** Whole-frame stages come to a few numbers, for which a GPU is slower. */
  wholeFrameOnCpu: z._default(z.boolean(), false),
  stages: z.array(stage),
  output: z.string(),
  recipe,
});

const manifest = fields.check(
  z.superRefine((parsed, context) => {
    const { events, filter, stages, sizeMultiple, fixedSize, tileMargin } = parsed;
    if (filter && (events || stages.length > 0 || sizeMultiple > 1 || fixedSize || tileMargin !== undefined))
      context.addIssue('A filter takes the whole frame, with no stages and no "events"');
    for (const fault of wiringFaults(parsed)) context.addIssue(fault);
  }),
);

export type Manifest = z.output<typeof fields>;
export type ManifestJson = z.input<typeof fields>;
export type Stage = z.output<typeof stage>;
export type Axes = (typeof AXES)[number];
export type Step = z.output<typeof step>;

export function parseManifest(json: unknown): Manifest {
  return parse(manifest, json, 'model.json is not valid.');
}

export function stepsOf({ stages }: Manifest): Step[] {
  return stages.flatMap(({ steps }) => steps);
}
