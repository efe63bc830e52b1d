import type { ModelSummary } from '../../contract/messages';
import { shortLabelOf } from '../panes/captions';

export function methodOptions(models: ModelSummary[]): { value: string; label: string }[] {
  return models.map((model) => ({ value: model.id, label: shortLabelOf(model) }));
}

export function resultIds(models: ModelSummary[]): string[] {
  return models.filter(({ group }) => group === 'results').map(({ id }) => id);
}
