/** The settings that outlast a visit. */
import * as z from 'zod/mini';
import { degradation } from '../../contract/degradation';
import { settingsSchema } from '../../contract/settings';
import { look, WHOLE_FRAME } from '../../contract/view-settings';
import type { State } from '../store';

const KEY = 'evlux-settings';

/** What one release stores, every later one must open. */
export const preferences = z.object({
  formatVersion: z.literal(1),
  settings: settingsSchema,
  look,
  degradeControls: degradation,
});

type Preferences = Pick<State, 'settings' | 'look' | 'degradeControls'>;

export function loadPreferences(): Preferences | undefined {
  try {
    const { formatVersion: _, ...stored } = preferences.parse(JSON.parse(localStorage.getItem(KEY) ?? ''));
    return stored;
  } catch {
    return undefined;
  }
}

/** The frame, the zoom and the region belong to a recording, and are left out. */
export function savePreferences({ settings, look: view, degradeControls }: Preferences): void {
  const kept = {
    settings: { ...settings, frame: 0 },
    look: { ...view, ...WHOLE_FRAME, region: undefined },
    degradeControls,
  };
  try {
    localStorage.setItem(KEY, JSON.stringify({ formatVersion: 1, ...kept }));
  } catch {
    // Without a store the settings last as long as the page.
  }
}
