import type { ReactElement } from 'react';
import { counted } from '../../contract/counts';
import type { ModelSummary, Publication } from '../../contract/messages';
import { channelsOf } from '../../events/voxels';
import { labelOf } from '../../models/summary';
import { removeModel } from '../../state/models';
import { selectedModel, useStore } from '../../state/store';
import { ContrastField } from '../controls/ContrastField';
import { Facts } from '../widgets/Fields';
import { Message } from '../widgets/Message';
import { once } from '../widgets/once';
import { SidePanel } from '../widgets/SidePanel';
import { UnreadableList } from '../widgets/UnreadableList';
import { Diagram } from './Diagram';
import { COLOUR_RULE, FIVE_FRAMES, RULE_OPTIONS, WINDOW_OPTIONS } from './options';
import { RecipeFields } from './RecipeFields';
import { ResultsList } from './ResultsList';

function SelectedModel(model: ModelSummary): ReactElement {
  const { id, provenance, events, frames, state, repeat, json, unsaved } = model;
  const rule = [...RULE_OPTIONS, COLOUR_RULE].find(({ value }) => value === events?.rule)?.label;
  const facts: [string, string | undefined][] = [
    ['Selected', labelOf(model)],
    ['Id', id],
    [
      'Voxels',
      events
        ? `${rule}${events.scale === 1 ? '' : ` × ${events.scale}`}, ${counted(channelsOf(events), events.rule === 'anchored' ? 'channel' : 'bin')}`
        : model.filter
          ? undefined
          : 'Takes no events',
    ],
    ['Event window', [...WINDOW_OPTIONS, FIVE_FRAMES].find(({ value }) => value === events?.window)?.label],
    ['Neighbouring frames', frames && `${frames.before} before, ${frames.after} after`],
    ['State', state && `Restarts every ${counted(state.block, 'frame')}, after ${state.warmUp} to warm up`],
  ];
  return (
    <>
      <Facts facts={facts} />
      {model.about && <p>{model.about.sentence}</p>}
      {model.about && <Diagram columns={model.about.diagram} />}
      <p>{provenance.description}</p>
      <ContrastField />
      <RecipeFields {...model} />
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

export function ModelPanel(): ReactElement {
  const engine = useStore((state) => state.engine);
  const selected = useStore(selectedModel);
  const added = engine?.models.filter(({ group }) => group === 'user') ?? [];
  return (
    <SidePanel title="Models">
      {selected?.group === 'results' ? (
        <p>{selected.provenance.description}</p>
      ) : (
        selected && <SelectedModel {...selected} />
      )}
      {added.length > 0 && <h3>Added in this browser</h3>}
      {added.map(({ id, name }) => (
        <div key={id} data-row>
          {name}
          <button type="button" aria-label={`Remove ${name}`} onClick={once(() => removeModel(id))}>
            Remove
          </button>
        </div>
      ))}
      <UnreadableList
        title="Models that do not open"
        records={engine?.unreadable ?? []}
        onRemove={removeModel}
      />
      <ResultsList />
      <h3>Published checkpoints</h3>
      <p>
        Drop the authors’ file here as it is. It runs at full size, which takes minutes a frame without a GPU.
      </p>
      {engine?.publications.map((publication) => (
        <Published key={publication.name} {...publication} />
      ))}
      <h3>Your own model</h3>
      <p>
        <Message text="Drop an .onnx file, with its data file if it has one. docs/own-model.md shows how to export it from PyTorch." />
      </p>
    </SidePanel>
  );
}
