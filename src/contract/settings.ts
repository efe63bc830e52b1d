/** The settings that decide a picture. One schema checks them for controls, scripts, links and cases. */

import * as z from 'zod/mini';
import { MATCH_METHODS } from '../imaging/mean-matching';
import { VIEW_COUNTS } from '../imaging/views';
import type { EventSpec } from '../models/event-spec';
import { boundedNumbers } from './parse';

const BRANCHES = ['auto', 'brightening', 'darkening'] as const;
export const MOST_STEPS = 1000;

export const WINDOW_BOUNDS = {
  windowLength: { min: 0.05, max: 4, step: 0.05 },
  windowOffsetMs: { min: -200, max: 200, step: 1 },
  threshold: { min: 0, max: 30, step: 1 },
  contrast: { min: 0, max: 1, step: 0.01 },
  instant: { min: 0, max: 1, step: 1 / 32 },
};

const bounded = boundedNumbers(WINDOW_BOUNDS);

function count(name: string, least: number): z.ZodMiniNumberFormat {
  return z
    .int(`${name} must be a whole number from ${least} to ${MOST_STEPS}.`)
    .check(z.gte(least), z.lte(MOST_STEPS));
}

function removal(name: string): z.ZodMiniDefault<z.ZodMiniBoolean> {
  return z._default(z.boolean(`${name} must be true or false.`), false);
}

/** Changes to a model's own recipe. */
export const recipeChanges = z.partial(
  z.object({
    match: z.enum(MATCH_METHODS, `match must be one of ${MATCH_METHODS.join(', ')}.`),
    views: z.literal(VIEW_COUNTS, 'views must be 1, 4 or 8.'),
    temporal: z.boolean('temporal must be true or false.'),
    /** Off, a frame's exposure counts as having no length. */
    sharpen: z.boolean('sharpen must be true or false.'),
    /** How often a repeated stage runs, and after how many of those runs its result is shown. */
    steps: count('steps', 1),
    stopAfter: count('stopAfter', 0),
    /** Which of two networks runs. */
    branch: z.enum(BRANCHES, `branch must be one of ${BRANCHES.join(', ')}.`),
  }),
);

export const eventOptions = z.object({
  /** As a multiple of the model's own window. */
  windowLength: bounded.windowLength,
  windowOffsetMs: bounded.windowOffsetMs,
  /** Of synthesis, in 8-bit levels. At 0 the frame's brightness chooses it. */
  threshold: bounded.threshold.check(z.multipleOf(1, 'threshold must be a whole number.')),
  /** The change in log light that one event stands for, under a filter. At 0 it is estimated. */
  contrast: z._default(bounded.contrast, 0),
  /** The moment that `edi` shows, from the exposure's start to its end. */
  instant: z._default(bounded.instant, 0.5),
  /** Which kinds of event are removed before anything reads them. */
  removeHotPixels: removal('removeHotPixels'),
  removeFlicker: removal('removeFlicker'),
  removeNoise: removal('removeNoise'),
});

export const settingsSchema = z.object({
  model: z.string(),
  frame: z.int().check(z.gte(0)),
  brightness: z.number().check(z.gte(0), z.lte(1)),
  /** Take B from the reference instead, where there is one. */
  fromReference: z.boolean(),
  useEvents: z.boolean('useEvents must be true or false.'),
  recipe: recipeChanges,
  events: eventOptions,
});

/** Release 0.4.1 stored no `contrast`, and had no models with these ids. So it meant a user's, which the library renames. */
const ofRenamedModel = z.looseObject({
  model: z.enum(['edi', 'complementary', 'curve']),
  events: z.looseObject({ contrast: z.optional(z.never()) }),
});

/** As a pin or the preferences hold them. */
export const storedSettings = z.pipe(
  z.transform((stored: unknown) => {
    const { data } = ofRenamedModel.safeParse(stored);
    return data ? { ...data, model: `${data.model}-yours` } : stored;
  }),
  settingsSchema,
);

export type RecipeChanges = z.output<typeof recipeChanges>;
export type EventOptions = z.output<typeof eventOptions>;
export type Settings = z.output<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  model: 'evlux',
  frame: 0,
  brightness: 0.45,
  fromReference: true,
  useEvents: true,
  recipe: {},
  events: {
    windowLength: 1,
    windowOffsetMs: 0,
    threshold: 0,
    contrast: 0,
    instant: 0.5,
    removeHotPixels: false,
    removeFlicker: false,
    removeNoise: false,
  },
};

/** What a control or a script changes. For a part of the recipe, null goes back to the model's own. */
export type SettingsPatch = Partial<EventOptions & Pick<Settings, 'model' | 'frame' | 'useEvents'>> & {
  [Name in keyof RecipeChanges]: RecipeChanges[Name] | null;
} & { brightness?: number | 'reference' };

export const PATCH_KEYS = [
  'model',
  'frame',
  'brightness',
  'useEvents',
  ...Object.keys({ ...recipeChanges.shape, ...eventOptions.shape }),
];

/** Ways of spoiling a frame's events, to see what a model takes from them. */
export type Ablation = 'shuffled' | 'delayed' | 'foreign';

export interface RestoreSettings extends Settings {
  /** One view of one frame, while a slider moves. */
  isPreview?: boolean;
  ablation?: Ablation;
  /** Reads the events for this grid, and not for the model's own. */
  grid?: EventSpec;
}
