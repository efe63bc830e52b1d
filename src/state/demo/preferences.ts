/** The settings that outlast a visit. */
import * as z from 'zod/mini';
import { degradation } from '../../contract/degradation';
import { parseStored } from '../../contract/parse';
import { storedSettings } from '../../contract/settings';
import { ofWholeFrame, viewSchema } from '../../contract/view-settings';
import { readLocal, writeLocal } from '../local-storage';
import type { State } from '../store';

const KEY = 'evlux-settings';

/** What one release stores, every later one must open. */
export const preferences = z.object({
  formatVersion: z.literal(1),
  settings: storedSettings,
  look: viewSchema,
  // No picture depends on these, so those of release 0.4.1 get today's default.
  degradeControls: z.extend(degradation, { keepsEvents: z._default(z.boolean(), true) }),
});

type Preferences = Pick<State, 'settings' | 'view' | 'degradeControls'>;

/** Undefined on a first visit, and in a browser without storage. Throws if what is stored does not open. */
export function loadPreferences(): Preferences | undefined {
  const text = readLocal(KEY);
  if (text === undefined) return undefined;
  const { settings, look: view, degradeControls } = parseStored(preferences, JSON.parse(text), 'record');
  return { settings, view, degradeControls };
}

/** The frame, the zoom and the region belong to a recording, and are left out. */
export function savePreferences({ settings, view, degradeControls }: Preferences): void {
  const kept = {
    settings: { ...settings, frame: 0 },
    look: ofWholeFrame(view),
    degradeControls,
  };
  writeLocal(KEY, JSON.stringify({ formatVersion: 1, ...kept }));
}
