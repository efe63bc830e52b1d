import type { ReactElement } from 'react';
import { addResults, removeResults } from '../../state/attachments';
import { openResultsAsRecording } from '../../state/dropping';
import { useStore } from '../../state/store';
import { FilePicker } from '../widgets/FilePicker';
import { once } from '../widgets/once';

export function ResultsList(): ReactElement {
  const models = useStore((state) => state.engine?.models) ?? [];
  return (
    <>
      <h3>Your results</h3>
      <p>Drop a folder or zip of your method’s pictures, named like the frames. It stays until you reload.</p>
      {models
        .filter(({ group }) => group === 'results')
        .map(({ id, name }) => (
          <div key={id} data-row>
            {name}
            <button
              type="button"
              aria-label={`Open ${name} as a recording`}
              title="Open as a recording instead"
              onClick={once(() => openResultsAsRecording(id))}
            >
              Open
            </button>
            <button
              type="button"
              aria-label={`Remove ${name}`}
              onClick={once(async () => {
                await removeResults(id);
              })}
            >
              Remove
            </button>
          </div>
        ))}
      <div data-row>
        <FilePicker label="Add a folder" isFolder onPick={addResults} />
        <FilePicker label="Add a zip" onPick={addResults} />
      </div>
    </>
  );
}
