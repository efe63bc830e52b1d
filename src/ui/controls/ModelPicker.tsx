import type { ReactElement } from 'react';
import { change } from '../../state/settings';
import { detach, useStore } from '../../state/store';
import styles from './Controls.module.css';

const KINDS = { ours: 'network', user: 'yours', none: 'baseline' };

export function ModelPicker(): ReactElement {
  const engine = useStore((state) => state.engine);
  const selected = useStore((state) => state.settings.model);
  const published = engine?.publications.map(({ name }) => name).join(', ');
  return (
    <label className={styles.model}>
      Model
      <select
        value={selected}
        onChange={({ target }) =>
          target.value ? detach(change({ model: target.value })) : useStore.setState({ panel: 'model' })
        }
      >
        {engine?.models.map(({ id, name, provenance }) => (
          <option key={id} value={id}>
            {name} ({KINDS[provenance.weights]})
          </option>
        ))}
        {engine && <option value="">Get {published}, or add your own…</option>}
      </select>
    </label>
  );
}
