import type { ReactElement } from 'react';
import { change } from '../../state/settings';
import { detach, useStore } from '../../state/store';
import { Switch } from '../widgets/Switch';
import { BrightnessControl } from './BrightnessControl';
import styles from './Controls.module.css';
import { ModelPicker } from './ModelPicker';
import { Readouts } from './Readouts';
import { Timeline } from './Timeline';

export function Controls(): ReactElement {
  const useEvents = useStore((state) => state.settings.useEvents);
  return (
    <section className={styles.controls} aria-label="Controls">
      <div className={styles.row}>
        <BrightnessControl />
        <Readouts />
      </div>
      <div className={styles.row} data-secondary>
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
