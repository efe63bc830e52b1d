import { detach } from '../../state/store';

/**
 * A click handler for an action that adds or removes something. The rest of a double click goes nowhere, since by
 * then another button may lie under the pointer.
 */
export function once(action: () => Promise<void> | void): () => void {
  return () => {
    const burst = new AbortController();
    const swallowRepeat = (click: MouseEvent): void => {
      if (click.detail < 2) return burst.abort();
      click.preventDefault();
      click.stopPropagation();
    };
    addEventListener('click', swallowRepeat, { capture: true, signal: burst.signal });
    detach(Promise.resolve(action()));
  };
}
