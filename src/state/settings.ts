import { parse } from '../contract/parse';
import {
  eventOptions,
  PATCH_KEYS,
  recipeChanges,
  type Settings,
  type SettingsPatch,
  settingsSchema,
} from '../contract/settings';
import { noSuchFrame } from '../formats/recording';
import { renderer } from './services';
import { updateSettings, useStore } from './store';

function checkModel(model: string): Partial<Settings> {
  const ids = useStore.getState().engine?.models.map(({ id }) => id) ?? [];
  if (!ids.includes(model)) throw new Error(`There is no model "${model}". Choose from ${ids.join(', ')}.`);
  return { model };
}

function checkFrame(frame: number, first: number): Partial<Settings> {
  const { positions = 0, indexed } = useStore.getState().recording ?? {};
  // While a recording is being indexed, its length is not known yet.
  if (!Number.isInteger(frame) || frame < first || (frame >= first + positions && indexed === undefined)) {
    throw noSuchFrame(frame, positions, first);
  }
  return { frame: frame - first };
}

function checkBrightness(brightness: number | 'reference'): Partial<Settings> {
  if (brightness === 'reference') {
    if (!useStore.getState().recording?.hasPrompt)
      throw new Error('This recording has no reference to take B from.');
    return { fromReference: true };
  }
  if (!Number.isFinite(brightness) || brightness < 0 || brightness > 1) {
    throw new Error(`B must be a number from 0 to 1, not ${brightness}.`);
  }
  return { brightness, fromReference: false };
}

function overlaid(kept: object, changes: SettingsPatch): object {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    Object.entries({ ...kept, ...Object.fromEntries(given) }).filter(([, value]) => value !== null),
  );
}

/** A recipe's changes belong to one model, and go with it. */
function checkOptions(changes: SettingsPatch): Partial<Settings> {
  const { model, recipe, events } = useStore.getState().settings;
  return {
    recipe: parse(recipeChanges, overlaid((changes.model ?? model) === model ? recipe : {}, changes)),
    events: parse(eventOptions, overlaid(events, changes)),
  };
}

/**
 * Takes all the changes or none, and resolves once they are on screen. A slider asks for a preview. `frame` counts from
 * `first`.
 */
export async function change(changes: SettingsPatch, { isPreview = false, first = 0 } = {}): Promise<void> {
  const { model, frame, brightness, useEvents } = changes;
  const unknown = Object.keys(changes).find((name) => !PATCH_KEYS.includes(name));
  if (unknown !== undefined)
    throw new Error(`There is no setting "${unknown}". Choose from ${PATCH_KEYS.join(', ')}.`);
  updateSettings({
    ...checkOptions(changes),
    ...(model !== undefined && checkModel(model)),
    ...(frame !== undefined && checkFrame(frame, first)),
    ...(brightness !== undefined && checkBrightness(brightness)),
    ...(useEvents !== undefined && { useEvents: parse(settingsSchema.shape.useEvents, useEvents) }),
  });
  useStore.setState({ error: undefined });
  // A new B waits for the encoder at work, whose result it needs. Anything else makes that useless.
  if (model !== undefined || frame !== undefined || useEvents !== undefined) renderer.abandon();
  return renderer.refresh({ isPreview });
}

export function nudgeBrightness(amount: number): Promise<void> {
  const brightness = Math.round((useStore.getState().settings.brightness + amount) * 100) / 100;
  return change({ brightness: Math.min(Math.max(brightness, 0), 1) }, { isPreview: true });
}
