/** A view as the text after the # of an address. It never holds anything from a user's files. */
import * as z from 'zod/mini';
import {
  DEFAULT_DEGRADATION,
  type Degradation,
  degradation,
  flatDegradation,
} from '../../contract/degradation';
import { DEFAULT_SETTINGS, type Settings, settingsSchema } from '../../contract/settings';
import { DEFAULT_VIEW, type ViewSettings, viewSchema } from '../../contract/view-settings';
import { type Sample, sampleNamed } from '../samples';

export interface Linked {
  /** Undefined for a view of the user's own files. */
  sample?: Sample;
  degradation?: Degradation;
  /** The model is `yours` for one that the user added. */
  settings: Settings;
  view: ViewSettings;
}

export const OWN_MODEL = 'yours';

/** As `name:value` pairs, of those that differ from the defaults. */
function packed(values: object, defaults: object = {}): string {
  const usual = new Map(Object.entries(defaults));
  return Object.entries(values)
    .filter(([name, value]) => value !== undefined && value !== usual.get(name))
    .map(([name, value]) => `${name}:${value}`)
    .join();
}

function unpacked(text: string | null): Record<string, unknown> {
  const pairs = (text ? text.split(',') : []).map((pair) => pair.split(':'));
  const valueOf = (word = ''): unknown =>
    /^(true|false|-?\d[\d.e+-]*)$/.test(word) ? JSON.parse(word) : word;
  return Object.fromEntries(pairs.map(([name, value]) => [name, valueOf(value)]));
}

/** A simulated sample is degraded unless the link says otherwise, and a recording is not. */
function degradeField({ sample, degradation: applied }: Linked): string | undefined {
  if (!applied) return sample?.degradation && 'off';
  return packed(
    flatDegradation(applied),
    sample?.degradation
      ? flatDegradation(sample.degradation)
      : { ...flatDegradation(DEFAULT_DEGRADATION), stops: undefined },
  );
}

export function writeLink(linked: Linked): string {
  const { sample, settings } = linked;
  const { region, ...view } = linked.view;
  const fields = {
    sample: sample?.id ?? 'none',
    model: settings.model,
    frame: settings.frame || '',
    B: settings.fromReference ? 'reference' : settings.brightness,
    recipe: packed(settings.recipe),
    events: packed(
      { use: settings.useEvents, ...settings.events },
      { use: true, ...DEFAULT_SETTINGS.events },
    ),
    degrade: degradeField(linked),
    view: packed(view, DEFAULT_VIEW),
    region: region && packed(region),
    // Last, so that a link that was cut short shows as such.
    v: 1,
  };
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== '')
    .map(([name, value]) => `${name}=${String(value).replaceAll('+', '')}`)
    .join('&');
}

/** Throws if it is damaged. */
export function readLink(text: string): Linked {
  const fields = new URLSearchParams(text);
  z.literal('1').parse(fields.get('v'));
  const sample = sampleNamed(fields.get('sample'));
  if (!sample) z.literal('none').parse(fields.get('sample'));
  const { use = true, ...events } = unpacked(fields.get('events'));
  const fromReference = fields.get('B') === 'reference';
  const settings = settingsSchema.parse({
    model: fields.get('model'),
    frame: Number(fields.get('frame')),
    brightness: fromReference ? DEFAULT_SETTINGS.brightness : Number(fields.get('B') || undefined),
    fromReference,
    useEvents: use,
    recipe: z.strictObject(settingsSchema.shape.recipe.shape).parse(unpacked(fields.get('recipe'))),
    events: z
      .strictObject(settingsSchema.shape.events.shape)
      .parse({ ...DEFAULT_SETTINGS.events, ...events }),
  });
  const isDegraded = sample?.degradation ? fields.get('degrade') !== 'off' : fields.has('degrade');
  const changed = isDegraded && {
    ...flatDegradation(sample?.degradation ?? DEFAULT_DEGRADATION),
    ...unpacked(fields.get('degrade')),
  };
  const region = fields.has('region') ? unpacked(fields.get('region')) : undefined;
  return {
    sample,
    degradation: changed ? degradation.parse({ ...changed, sensor: changed }) : undefined,
    settings,
    view: z
      .strictObject(viewSchema.shape)
      .parse({ ...DEFAULT_VIEW, ...unpacked(fields.get('view')), region }),
  };
}
