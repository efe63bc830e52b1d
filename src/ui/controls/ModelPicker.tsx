import { Info } from 'lucide-react';
import type { ReactElement } from 'react';
import { change } from '../../state/settings';
import { detach, showDialog, useStore } from '../../state/store';
import styles from './Controls.module.css';
import { ModelOptions } from './ModelOptions';

export function ModelPicker(): ReactElement {
  const engine = useStore((state) => state.engine);
  const selected = useStore((state) => state.settings.model);
  const published = engine?.publications.map(({ name }) => name).join(', ');
  return (
    <div className={styles.model}>
      <select
        aria-label="Model"
        value={selected}
        onChange={({ target }) =>
          target.value ? detach(change({ model: target.value })) : useStore.setState({ panel: 'model' })
        }
      >
        <ModelOptions models={engine?.models ?? []} />
        {engine && <option value="">Get {published}, or add your own…</option>}
      </select>
      <button
        type="button"
        aria-label="What each method does"
        title="What each method does"
        onClick={() => showDialog('methods')}
      >
        <Info />
      </button>
    </div>
  );
}
