import type { ReactElement } from 'react';
import { change } from '../../state/settings';
import { detach, useStore } from '../../state/store';
import { Switch } from '../widgets/Switch';
import { BrightnessControl } from './BrightnessControl';
import styles from './Controls.module.css';
import { Readouts } from './Readouts';
import { Timeline } from './Timeline';

function ModelPicker(): ReactElement {
  const models = useStore((state) => state.engine?.models);
  const selected = useStore((state) => state.settings.model);
  return (
    <label className={styles.model}>
      Model
      <select value={selected} onChange={(event) => detach(change({ model: event.target.value }))}>
        {models?.map(({ id, name, provenance }) => (
          <option key={id} value={id}>
            {name} ({provenance.weights === 'none' ? 'baseline' : 'network'})
          </option>
        ))}
      </select>
    </label>
  );
}

export function Controls(): ReactElement {
  const useEvents = useStore((state) => state.settings.useEvents);
  return (
    <section className={styles.controls} aria-label="Controls">
      <div className={styles.row}>
        <BrightnessControl />
        <Readouts />
      </div>
      <div className={styles.row}>
        <Timeline />
        <Switch
          label="Use events"
          checked={useEvents}
          onChange={(checked) => detach(change({ useEvents: checked }))}
        />
        <ModelPicker />
      </div>
    </section>
  );
}
