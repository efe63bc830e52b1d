import type { ReactElement, ReactNode } from 'react';
import { refresh } from '../../state/rendering';
import { detach, type State, useStore } from '../../state/store';
import { Pane } from './Pane';
import { Picture } from './Picture';

const WEIGHTS = { ours: 'our weights', user: 'your weights', none: 'baseline' };
const MATCHING = {
  none: 'not mean matched',
  gain: 'mean matched',
  gamma: 'mean matched',
  shift: 'mean shifted',
};

function messageFor({ engine, recording, output, freshness, error }: State): ReactNode {
  if (!engine) return error ? undefined : 'Loading the runtime…';
  if (recording?.frames === 0) return 'Restoration needs frames. Drop them together with the events.';
  if (freshness !== 'stopped') return !output && 'Restoring…';
  return (
    <>
      Not restored for these settings.
      <button type="button" onClick={() => detach(refresh())}>
        Try again
      </button>
    </>
  );
}

/** Its labels describe the picture that it shows, which may be a moment behind the controls. */
export function OutputPane(): ReactElement {
  const state = useStore();
  const { output, engine, freshness } = state;
  const model = engine?.models.find(({ id }) => id === output?.model);

  const facts = output && [
    `B ${output.brightness.toFixed(3)}${output.fromReference ? ' from reference' : ''}`,
    output.recipe.views > 1 && `${output.recipe.views} views`,
    (output.fixedTiles ?? 0) > 1 && `${output.fixedTiles} tiles`,
    MATCHING[output.recipe.match],
  ];
  return (
    <Pane
      title="Output"
      tag={model && `${model.name}, ${WEIGHTS[model.provenance.weights]}`}
      detail={facts?.filter(Boolean).join(' · ')}
      message={messageFor(state)}
      freshness={freshness}
    >
      <Picture pane="output" label="The restored frame" />
    </Pane>
  );
}
