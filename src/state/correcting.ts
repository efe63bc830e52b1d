/** The user's corrections to how the files were read, and answers to questions about them. */
import type { Choices, Decision } from '../contract/messages';
import { assertOffered, stillChoice } from '../formats/report';
import { choicesOf, currentOpening, load, type Opening, open, reopening, unansweredOpening } from './opening';
import { useStore } from './store';

function withChoices(opening: Opening | undefined, changes: Choices, frame: number): Opening {
  // What was corrected in one scene says nothing about another.
  const earlier = choicesOf(opening);
  if ('scene' in changes || 'joined' in changes) {
    const { joined } = earlier;
    return reopening({ ...(joined && { joined }), ...changes }, undefined, 0, opening);
  }
  const degradation = opening === currentOpening() ? useStore.getState().degradation : undefined;
  return reopening({ ...earlier, ...changes }, degradation, frame, opening);
}

function offered(decisions: Decision[], id: string, value: string): Decision {
  const decision = decisions.find((each) => each.id === id);
  if (!decision)
    throw new Error(
      `This recording has no "${id}" to correct, only: ${decisions.map((each) => each.id).join(', ')}.`,
    );
  assertOffered(decision, value);
  return decision;
}

export function correct(changes: Choices): Promise<void> {
  return load((engine, signal) => {
    const { recording, settings } = useStore.getState();
    const keyed = Object.entries(changes).map(([id, value]) => {
      const { ofStills } = offered(recording?.decisions ?? [], id, value);
      return [ofStills ? stillChoice(id, settings.frame) : id, value] as const;
    });
    return open(engine, withChoices(currentOpening(), Object.fromEntries(keyed), settings.frame), { signal });
  });
}

export function answer(id: string, value: string): Promise<void> {
  return load((engine, signal) =>
    open(engine, withChoices(unansweredOpening(), { [id]: value }, unansweredOpening()?.frame ?? 0), {
      signal,
    }),
  );
}
