import * as z from 'zod';
import { VOXEL_RULES } from '../events/voxels';
import { WINDOW_KINDS } from '../events/window';
import { MATCH_METHODS } from '../imaging/mean-matching';

/** The values that exist before any stage has run. */
export const SOURCE_VALUES = ['image', 'voxels', 'brightness'] as const;
/** In a repeated stage: k / repeat on its kth run, from 0. */
export const TIME_VALUE = 'time';

/** A graph's input or output, and the value that it reads or writes. One name serves for both. */
const port = z.union([
  z.string().transform((name) => ({ name, value: name })),
  z.strictObject({ name: z.string(), value: z.string() }),
]);

const stage = z.strictObject({
  graph: z.string(),
  inputs: z.array(port),
  outputs: z.array(port).min(1),
  repeat: z.int().min(1).max(1000).default(1),
  when: z.enum(['always', 'brightening', 'darkening']).default('always'),
  wholeFrame: z.boolean().default(false),
});

const eventSpec = z.strictObject({
  rule: z.enum(VOXEL_RULES),
  bins: z.int().min(1).max(256),
  scale: z.number().default(1),
  window: z.enum(WINDOW_KINDS),
});

const manifest = z
  .strictObject({
    formatVersion: z.literal(1),
    id: z.string().min(1),
    name: z.string().min(1),
    provenance: z.strictObject({ weights: z.enum(['ours', 'none']), description: z.string() }),
    events: eventSpec.optional(),
    sizeMultiple: z.int().min(1).max(128).default(1),
    tileMargin: z.int().min(0).max(256).optional(),
    stages: z.array(stage),
    output: z.string(),
    recipe: z.strictObject({ match: z.enum(MATCH_METHODS) }),
  })
  .superRefine(({ events, stages, output }, context) => {
    const known = new Set<string>(SOURCE_VALUES.filter((name) => events || name !== 'voxels'));
    const require = (value: string, reader: string): void => {
      if (!known.has(value)) context.addIssue(`${reader} reads "${value}", which nothing provides`);
    };
    for (const { graph, inputs, outputs } of stages) {
      for (const { value } of inputs) if (value !== TIME_VALUE) require(value, graph);
      for (const { value } of outputs) known.add(value);
    }
    require(output, 'the output');
  });

export type Manifest = z.output<typeof manifest>;
export type Stage = z.output<typeof stage>;
export type EventSpec = z.output<typeof eventSpec>;

/** What is shown, and what `voxels()` gives, under a model that takes no events. */
export const SEE_NET_EVENTS: EventSpec = { rule: 'sign', bins: 64, scale: 1, window: 'around' };

function parse<T>(schema: z.ZodType<T>, json: unknown, what: string): T {
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw new Error(`${what} is not valid. ${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

export function parseManifest(json: unknown): Manifest {
  return parse(manifest, json, 'model.json');
}

export function parseEventSpec(json: unknown): EventSpec {
  return parse(eventSpec, json, 'That voxel grid');
}
