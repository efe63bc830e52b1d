import type { ReactElement } from 'react';
import type { ModelSummary } from '../../contract/messages';
import type { ModelGroup } from '../../models/model';
import { shortLabelOf } from '../panes/captions';

export const GROUP_LABELS: Record<ModelGroup, string> = {
  ours: 'Ours',
  baseline: 'Without a network',
  compact: 'Our compact versions of the papers',
  user: 'Your models',
  results: 'Your results',
};

/** For a select. */
export function ModelOptions({ models }: { models: ModelSummary[] }): ReactElement[] {
  return Object.entries(GROUP_LABELS).flatMap(([group, label]) => {
    const own = models.filter((model) => model.group === group);
    return own.length === 0 ? (
      []
    ) : (
      <optgroup key={group} label={label}>
        {own.map((model) => (
          <option key={model.id} value={model.id} title={model.about?.sentence}>
            {shortLabelOf(model)}
          </option>
        ))}
      </optgroup>
    );
  });
}
