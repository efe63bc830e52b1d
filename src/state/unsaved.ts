/** Warns of the models and pins that the browser would not store. */
import { announce } from './notices';
import { type State, useStore } from './store';

export function unsavedOf({ engine, pins }: State): { id: string; warning: string }[] {
  const models = (engine?.models ?? []).flatMap(({ id, name, unsaved }) =>
    unsaved === undefined
      ? []
      : {
          id,
          warning: `This browser could not store the model ${name} (${unsaved}). Drop it again after a reload.`,
        },
  );
  const cases = pins.flatMap(({ id, unsaved }) =>
    unsaved === undefined
      ? []
      : { id, warning: `This browser could not store a pin (${unsaved}). Save its case file to keep it.` },
  );
  return [...models, ...cases];
}

export function followUnsaved(): void {
  useStore.subscribe((state, previous) => {
    if (state.engine === previous.engine && state.pins === previous.pins) return;
    const isIn = (of: State, id: string): boolean => unsavedOf(of).some((each) => each.id === id);
    const latest = unsavedOf(state).findLast(({ id }) => !isIn(previous, id));
    if (latest) announce(latest.warning, (later) => isIn(later, latest.id));
  });
}
