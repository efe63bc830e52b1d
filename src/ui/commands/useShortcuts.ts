import { useEffect } from 'react';
import { useStore } from '../../state/store';
import { allCommands, canRun, execute } from './table';

/** A focused control keeps the keys that it uses itself. */
function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  // The focus leaves a dialog when the button that had it is disabled.
  if (document.querySelector('dialog[open]')) return true;
  if (key === 'Escape') return false;
  // A clicker has to work whatever was last clicked.
  if (useStore.getState().slide !== undefined && key.length > 1 && key !== 'Enter') return false;
  if (target.closest('select')) return key === ' ' || key.length > 1;
  if (target.closest('input[type="number"], input[type="text"]')) return true;
  return key === ' '
    ? target.matches('button, input[type="checkbox"]')
    : key.length > 1 && target.matches('input');
}

/** A letter's case follows Shift alone, whatever Caps Lock says. */
function nameOf(event: KeyboardEvent): string {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  // Many keyboards need AltGr, which reports as Ctrl and Alt, for the brackets.
  const prefix = event.getModifierState('AltGraph')
    ? ''
    : `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}`;
  if (key.length > 1) return `${prefix}${shiftKey && key.startsWith('Arrow') ? 'Shift+' : ''}${key}`;
  return prefix + (shiftKey ? key.toUpperCase() : key.toLowerCase());
}

function onKeyDown(event: KeyboardEvent): void {
  const state = useStore.getState();
  const name = nameOf(event);
  if (name === 'F5' && state.slide === undefined) return;
  if (belongsToControl(event) && (!name.startsWith('Ctrl+') || state.dialog)) return;
  const command = allCommands(state).find((each) => each.keys?.includes(name) && canRun(each, state));
  // A menu keeps the focus after it is used, and would choose by the first letter.
  if (command || (name.length === 1 && event.target instanceof HTMLSelectElement)) event.preventDefault();
  if (command && !(event.repeat && command.id === 'pin')) execute(command);
}

/** Also when the window loses the focus, since the key's release then goes elsewhere. */
function releaseHeld(event: KeyboardEvent | FocusEvent): void {
  for (const command of allCommands(useStore.getState())) {
    if (!('key' in event) || command.keys?.includes(event.key.toLowerCase())) command.release?.();
  }
}

export function useShortcuts(): void {
  useEffect(() => {
    const mounted = new AbortController();
    addEventListener('keydown', onKeyDown, mounted);
    addEventListener('keyup', releaseHeld, mounted);
    addEventListener('blur', releaseHeld, mounted);
    return () => mounted.abort();
  }, []);
}
