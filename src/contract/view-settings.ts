/** How the panes show their pictures. None of it reaches a score or an exported picture. */
import * as z from 'zod/mini';

export const MOST_ZOOM = 256;
/** The count of events at which the colours of the counts view end. */
export const MOST_COUNTED = 16;
export const ERROR_GAINS = [1, 2, 4, 8, 16, 32] as const;
export const EXPOSURE_BOUNDS = { min: -4, max: 10, step: 0.5 };

const share = z.number().check(z.gte(0), z.lte(1));

export const viewSchema = z.object({
  /** 1 fits the frame to the pane. `x` and `y` are the point in the middle, as shares of the frame. */
  zoom: z.number().check(z.gte(0.01), z.lte(MOST_ZOOM)),
  x: share,
  y: share,
  output: z.enum(['picture', 'wipe', 'absolute', 'signed']),
  wipe: share,
  /** What the wipe, the flip and the error maps hold the output against, if it exists. */
  against: z.enum(['reference', 'input', 'other']),
  /** How that other output differs. No model, and a B of 0, mean the same as this one's. */
  otherModel: z._default(z.string(), ''),
  otherBrightness: z._default(share, 0),
  otherEvents: z._default(z.boolean(), false),
  errorGain: z.literal(ERROR_GAINS),
  clipping: z.boolean(),
  /** In stops. */
  exposure: z.number().check(z.gte(EXPOSURE_BOUNDS.min), z.lte(EXPOSURE_BOUNDS.max)),
  /** `shown` is one of the maps that the model offers. */
  events: z.enum(['polarity', 'counts', 'bin', 'shown']),
  bin: z.int().check(z.gte(0), z.lte(255)),
  shown: z.int().check(z.gte(0)),
  overlay: z.boolean(),
  /** In pixels. */
  region: z.optional(
    z.object({
      left: z.int().check(z.gte(0)),
      top: z.int().check(z.gte(0)),
      width: z.int().check(z.gte(1)),
      height: z.int().check(z.gte(1)),
    }),
  ),
});

export type ViewSettings = z.output<typeof viewSchema>;

export type OtherPicture = Pick<ViewSettings, 'otherModel' | 'otherBrightness' | 'otherEvents'>;

export const WITHOUT_EVENTS = {
  against: 'other',
  otherModel: '',
  otherBrightness: 0,
  otherEvents: false,
} as const;
export const EVENTS_WIPE = { ...WITHOUT_EVENTS, output: 'wipe' } as const;

export function isAgainstNoEvents({
  against,
  otherModel,
  otherBrightness,
  otherEvents,
}: ViewSettings): boolean {
  return against === 'other' && !otherModel && !otherBrightness && !otherEvents;
}

export function isEventsWipe(view: ViewSettings): boolean {
  return view.output === 'wipe' && isAgainstNoEvents(view);
}

export const WHOLE_FRAME = { zoom: 1, x: 0.5, y: 0.5 };

/** Without the zoom and the region, which belong to the recording that they were made on. */
export function ofWholeFrame(view: ViewSettings): ViewSettings {
  return { ...view, ...WHOLE_FRAME, region: undefined };
}

export const DEFAULT_VIEW: ViewSettings = {
  ...WHOLE_FRAME,
  output: 'picture',
  wipe: 0.5,
  ...WITHOUT_EVENTS,
  against: 'reference',
  errorGain: 4,
  clipping: false,
  exposure: 0,
  events: 'polarity',
  bin: 0,
  shown: 0,
  overlay: false,
};
