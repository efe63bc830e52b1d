/** A removed pin or model leaves storage at once, and can be put back for as long as the page lasts. */
import { useStore } from './store';

export function offerUndo(name: string, undo: () => Promise<void>): void {
  useStore.setState(({ removals }) => ({ removals: [...removals, { name, undo }] }));
}

export async function undoRemoval(): Promise<void> {
  const { removals } = useStore.getState();
  const latest = removals.at(-1);
  if (!latest) return;
  useStore.setState({ removals: removals.slice(0, -1) });
  await latest.undo();
}

export function forgetRemovals(): void {
  useStore.setState({ removals: [] });
}
