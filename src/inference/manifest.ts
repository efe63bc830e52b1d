import * as z from 'zod';
import { COLOUR } from '../events/colour-events';
import { VOXEL_RULES } from '../events/voxels';
import { WINDOW_KINDS } from '../events/window';
import { MATCH_METHODS } from '../imaging/mean-matching';
import { VIEW_COUNTS } from '../imaging/views';

/** The values that exist before any stage has run. */
const SOURCE_VALUES = ['image', 'voxels', 'brightness', 'size'];
/** In a repeated stage: k / repeat on its kth run, from 0, and 1 / repeat. */
const CLOCK_VALUES = ['time', 'timeStep'];

/** A graph's input or output, and the value that it reads or writes. One name serves for both. */
const port = z.union([
  z.string().transform((name) => ({ name, value: name })),
  z.strictObject({ name: z.string(), value: z.string() }),
]);

const step = z.strictObject({
  graph: z.string(),
  /** Put before the graph's external data locations, to give keys of a checkpoint. */
  weights: z.string().default(''),
  /** In kFLOP a pixel. It weighs the step in the progress bar. */
  cost: z.number().min(0).default(1),
  inputs: z.array(port),
  outputs: z.array(port).min(1),
});

const scheduling = {
  repeat: z.int().min(1).max(1000).default(1),
  when: z.enum(['always', 'brightening', 'darkening']).default('always'),
  wholeFrame: z.boolean().default(false),
};

/** Several graphs in a row, or a single one written in place. */
const stage = z.union([
  z.strictObject({ steps: z.array(step).min(1), keeps: z.array(z.string()).min(1), ...scheduling }),
  step.extend(scheduling).transform(({ repeat, when, wholeFrame, ...only }) => {
    return { steps: [only], keeps: only.outputs.map(({ value }) => value), repeat, when, wholeFrame };
  }),
]);

const eventSpec = z
  .strictObject({
    rule: z.enum([...VOXEL_RULES, 'colour']),
    bins: z.int().min(1).max(256),
    scale: z.number().default(1),
    window: z.enum([...WINDOW_KINDS, 'five']),
    padding: z.enum(['zeros', 'mirror']).default('zeros'),
  })
  .refine(
    ({ rule, window, bins, scale }) =>
      rule === 'colour' ? window === 'five' && bins === COLOUR.CHANNELS && scale === 1 : window !== 'five',
    'The rule "colour" goes with the window "five", 30 bins and a scale of 1, and no other rule does',
  );

const recipe = z.strictObject({
  match: z.enum(MATCH_METHODS),
  views: z.literal(VIEW_COUNTS).default(1),
  temporal: z.boolean().default(false),
});
/** A value of one channel at the frame's size, which the events pane offers. */
const shown = z.strictObject({ value: z.string(), label: z.string(), as: z.enum(['polarity', 'mask']) });
const side = z.int().min(8).max(4096);

const manifest = z
  .strictObject({
    formatVersion: z.literal(1),
    id: z.string().min(1),
    name: z.string().min(1),
    provenance: z.strictObject({ weights: z.enum(['ours', 'user', 'none']), description: z.string() }),
    /** Marks graphs without weights, which wait for a checkpoint. */
    checkpoint: z
      .strictObject({
        unused: z.string(),
        published: z
          .strictObject({ authors: z.string(), code: z.url(), download: z.url(), file: z.string() })
          .optional(),
      })
      .optional(),
    repeatLabel: z.string().optional(),
    /** How many networks run one after another, for the count of passes. */
    cascade: z.int().min(1).default(1),
    shows: z.array(shown).default([]),
    events: eventSpec.optional(),
    range: z
      .tuple([z.number(), z.number()])
      .refine(([black, white]) => black < white)
      .default([0, 1]),
    brightnessRank: z.int().min(0).max(4).default(4),
    sizeMultiple: z.int().min(1).max(256).default(1),
    fixedSize: z.strictObject({ width: side, height: side }).optional(),
    tileMargin: z.int().min(0).max(256).optional(),
    widestTensor: z.int().min(1).default(64),
    gpuOnly: z.boolean().default(false),
    stages: z.array(stage),
    output: z.string(),
    recipe,
  })
  .superRefine(({ events, stages, output, shows }, context) => {
    const known = new Set(SOURCE_VALUES.filter((name) => events !== undefined || name !== 'voxels'));
    const require = (value: string, reader: string, among: Set<string>): void => {
      if (!among.has(value)) context.addIssue(`${reader} reads "${value}", which nothing provides`);
    };
    for (const { steps, keeps } of stages) {
      const made = new Set<string>();
      for (const { graph, inputs, outputs } of steps) {
        for (const { value } of inputs) require(value, graph, new Set([...known, ...made, ...CLOCK_VALUES]));
        for (const { value } of outputs) made.add(value);
      }
      for (const value of keeps) require(value, '"keeps"', made);
      for (const value of keeps) known.add(value);
    }
    require(output, 'the output', known);
    for (const { value, label } of shows) require(value, label, known);
  });

export type Manifest = z.output<typeof manifest>;
export type ManifestJson = z.input<typeof manifest>;
export type Stage = z.output<typeof stage>;
export type Step = z.output<typeof step>;
export type EventSpec = z.output<typeof eventSpec>;

/** What is shown, and what `voxels()` gives, under a model that takes no events. */
export const SEE_NET_EVENTS: EventSpec = {
  rule: 'sign',
  bins: 64,
  scale: 1,
  window: 'around',
  padding: 'zeros',
};

function parser<T>(schema: z.ZodType<T>, what: string): (json: unknown) => T {
  return (json) => {
    const parsed = schema.safeParse(json);
    if (!parsed.success) throw new Error(`${what} is not valid. ${z.prettifyError(parsed.error)}`);
    return parsed.data;
  };
}

export const parseManifest = parser(manifest, 'model.json');
export const parseEventSpec = parser(eventSpec, 'That voxel grid');

export function stepsOf({ stages }: Manifest): Step[] {
  return stages.flatMap(({ steps }) => steps);
}
