import { useEffect } from 'react';
import { goTo, step, togglePlay } from '../../state/playback';
import { cancel } from '../../state/rendering';
import { nudgeBrightness } from '../../state/settings';
import { detach, dismissError } from '../../state/store';

const FAST_STEP = 10;

const COMMANDS: Record<string, ((event: KeyboardEvent) => Promise<void>) | undefined> = {
  ' ': togglePlay,
  ArrowLeft: ({ shiftKey }) => step(shiftKey ? -FAST_STEP : -1),
  ArrowRight: ({ shiftKey }) => step(shiftKey ? FAST_STEP : 1),
  ',': () => step(-1),
  '.': () => step(1),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  '[': () => nudgeBrightness(-0.01),
  ']': () => nudgeBrightness(0.01),
};

/** A focused control keeps the keys that it uses itself. */
function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('dialog, select, input[type="number"]')) return true;
  return key === ' ' ? target.matches('button') : key.length > 1 && target.matches('input');
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === 'Escape') {
    cancel();
    dismissError();
  }
  const command = COMMANDS[event.key];
  // Many keyboards need AltGr, which reports as Ctrl and Alt, for the brackets.
  const isBrowsers = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  if (!command || isBrowsers || belongsToControl(event)) return;
  event.preventDefault();
  detach(command(event));
}

export function useShortcuts(): void {
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
