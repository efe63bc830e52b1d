import type { Recipe, RenderRequest } from '../engine/protocol';
import { MATCH_METHODS } from '../imaging/mean-matching';
import { abandonRender, refresh } from './rendering';
import { reported, updateSettings, useStore } from './store';

export interface Changes {
  model?: string;
  frame?: number;
  brightness?: number | 'reference';
  useEvents?: boolean;
  views?: Recipe['views'];
  match?: Recipe['match'];
}

function checkModel(model: string): Partial<RenderRequest> {
  const ids = useStore.getState().engine?.models.map(({ id }) => id) ?? [];
  if (!ids.includes(model)) throw new Error(`There is no model "${model}". Choose from ${ids.join(', ')}.`);
  return { model };
}

function checkFrame(frame: number): Partial<RenderRequest> {
  const { positions = 0, indexed } = useStore.getState().recording ?? {};
  // While a recording is being indexed, its length is not known yet.
  if (!Number.isInteger(frame) || frame < 0 || (frame >= positions && indexed === undefined)) {
    throw new Error(`There is no frame ${frame}: this recording's run from 0 to ${positions - 1}.`);
  }
  return { frame };
}

function checkBrightness(brightness: number | 'reference'): Partial<RenderRequest> {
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

/** A recipe's changes belong to one model, and go with it. */
function checkRecipe({ model, views, match }: Changes): Partial<RenderRequest> {
  if (views !== undefined && ![1, 4].includes(views)) throw new Error(`views must be 1 or 4, not ${views}.`);
  if (match !== undefined && !MATCH_METHODS.includes(match))
    throw new Error(`match must be one of ${MATCH_METHODS.join(', ')}.`);
  const { settings } = useStore.getState();
  const kept = (model ?? settings.model) === settings.model ? settings.recipe : {};
  return { recipe: { ...kept, ...(views && { views }), ...(match && { match }) } };
}

/** Takes all the changes or none, and resolves once they are on screen. */
export function change(changes: Changes): Promise<void> {
  const { model, frame, brightness, useEvents } = changes;
  return reported(() => {
    updateSettings({
      ...checkRecipe(changes),
      ...(model !== undefined && checkModel(model)),
      ...(frame !== undefined && checkFrame(frame)),
      ...(brightness !== undefined && checkBrightness(brightness)),
      ...(useEvents !== undefined && { useEvents }),
    });
    useStore.setState({ error: undefined });
    // A new B waits for the encoder at work, whose result it needs. Anything else makes that useless.
    if (model !== undefined || frame !== undefined || useEvents !== undefined) abandonRender();
    return refresh();
  });
}

export function nudgeBrightness(amount: number): Promise<void> {
  const brightness = Math.round((useStore.getState().settings.brightness + amount) * 100) / 100;
  return change({ brightness: Math.min(Math.max(brightness, 0), 1) });
}
