import type { ReactElement } from 'react';
import type { ModelSummary, Publication } from '../../engine/protocol';
import { removeModel, setRounds } from '../../state/models';
import { change } from '../../state/settings';
import { detach, useStore } from '../../state/store';
import { AmountField, ChoiceField, Facts, Fields } from '../widgets/Fields';
import { SidePanel } from '../widgets/SidePanel';
import { MATCH_OPTIONS, RULE_OPTIONS, VIEW_OPTIONS, WINDOW_OPTIONS } from './options';

function SelectedModel({
  id,
  name,
  provenance,
  events,
  recipe,
  repeat,
  json,
  unsaved,
}: ModelSummary): ReactElement {
  const { views = recipe.views, match = recipe.match } = useStore((state) => state.settings.recipe);
  const rule = RULE_OPTIONS.find(({ value }) => value === events?.rule)?.label;
  const facts: [string, string | undefined][] = [
    ['Selected', name],
    ['Id', id],
    [
      'Voxels',
      events
        ? `${rule}${events.scale === 1 ? '' : ` × ${events.scale}`}, ${events.bins} bins`
        : 'Takes no events',
    ],
    ['Event window', WINDOW_OPTIONS.find(({ value }) => value === events?.window)?.label],
  ];
  return (
    <>
      <Facts facts={facts} />
      <p>{provenance.description}</p>
      <Fields>
        {repeat && (
          <AmountField
            label={repeat.label}
            min={1}
            max={1000}
            value={String(repeat.count)}
            onCommit={(count) => detach(setRounds(id, Math.round(count)))}
          />
        )}
        <ChoiceField
          label="Views"
          options={VIEW_OPTIONS}
          value={views}
          isChanged={views !== recipe.views}
          onChange={(value) => detach(change({ views: value }))}
        />
        <ChoiceField
          label="Mean matching"
          options={MATCH_OPTIONS}
          value={match}
          isChanged={match !== recipe.match}
          onChange={(value) => detach(change({ match: value }))}
        />
      </Fields>
      {repeat && (
        <p>
          A checkpoint does not hold its number of {repeat.label.toLowerCase()}. Set the one that it was
          trained with.
        </p>
      )}
      {unsaved !== undefined && (
        <p>This browser could not store the model ({unsaved}), so it will not survive a reload as it is.</p>
      )}
      {json !== undefined && (
        <a href={`data:application/json,${encodeURIComponent(json)}`} download="model.json">
          Download model.json
        </a>
      )}
    </>
  );
}

function Published({ name, authors, code, download, file }: Publication): ReactElement {
  return (
    <p>
      <b>{name}</b>, by {authors}: download {file} from{' '}
      <a href={download} target="_blank" rel="noreferrer">
        their drive
      </a>
      . See also{' '}
      <a href={code} target="_blank" rel="noreferrer">
        their code
      </a>
      .
    </p>
  );
}

export function ModelPanel({ onClose }: { onClose: () => void }): ReactElement {
  const engine = useStore((state) => state.engine);
  const selected = useStore((state) => engine?.models.find(({ id }) => id === state.settings.model));
  const added = engine?.models.filter(({ provenance }) => provenance.weights === 'user') ?? [];
  return (
    <SidePanel title="Models" onClose={onClose}>
      {selected && <SelectedModel {...selected} />}
      {added.length > 0 && <h3>Added in this browser</h3>}
      {added.map(({ id, name }) => (
        <div key={id} data-row>
          {name}
          <button type="button" aria-label={`Remove ${name}`} onClick={() => detach(removeModel(id))}>
            Remove
          </button>
        </div>
      ))}
      <h3>Published checkpoints</h3>
      <p>
        Drop the authors’ file here as it is. It runs at full size, which takes minutes a frame without a GPU.
      </p>
      {engine?.publications.map((publication) => (
        <Published key={publication.name} {...publication} />
      ))}
      <h3>Your own model</h3>
      <p>
        Drop an .onnx file, with its data file if it has one. docs/own-model.md shows how to export it from
        PyTorch.
      </p>
    </SidePanel>
  );
}
