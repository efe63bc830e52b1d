import type { ReactElement } from 'react';
import { CLEANING_LABELS, CLEANINGS } from '../../contract/cleanings';
import { change } from '../../state/settings';
import { detach, useStore } from '../../state/store';
import { Switch } from '../widgets/Switch';
import { useEngineAnswer } from './useEngineAnswer';

export function CleaningSection(): ReactElement {
  const { frame, events } = useStore((state) => state.settings);
  const shares = useEngineAnswer(frame, (engine, { settings }) => engine.removedShares(settings.frame));
  return (
    <>
      <h3>Filters</h3>
      {CLEANINGS.map((name) => (
        <div key={name} data-row>
          <Switch
            label={`Remove ${CLEANING_LABELS[name]}`}
            checked={events[name]}
            onChange={(isOn) => detach(change({ [name]: isOn }))}
          />
          <span data-share={name}>{shares && `${(100 * shares[name]).toFixed(1)}%`}</span>
        </div>
      ))}
      <p>Each share is of this frame’s events, after the filters above it.</p>
    </>
  );
}
