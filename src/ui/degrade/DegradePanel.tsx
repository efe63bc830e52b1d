import type { ReactElement } from 'react';
import { DEGRADATION_BOUNDS as BOUNDS } from '../../contract/degradation';
import type { Degradation } from '../../contract/messages';
import { adjustDegradation, switchDegradation } from '../../state/degrading';
import { detach, useStore } from '../../state/store';
import { NumberField } from '../widgets/NumberField';
import { SidePanel } from '../widgets/SidePanel';
import { SliderField } from '../widgets/SliderField';
import { Switch } from '../widgets/Switch';
import styles from './DegradePanel.module.css';

const SENSOR_SLIDERS = [
  ['pos_thres', 'ON threshold'],
  ['neg_thres', 'OFF threshold'],
  ['sigma_thres', 'Mismatch'],
  ['shot_noise_rate_hz', 'Noise events'],
  ['leak_rate_hz', 'Leak events'],
] as const;

function adjust(changes: Partial<Degradation>): void {
  detach(adjustDegradation(changes));
}

export function DegradePanel(): ReactElement {
  const isOn = useStore((state) => state.degradation !== undefined);
  const { stops, noise, motion, sensor } = useStore((state) => state.degradeControls);
  const adjustSensor = (changes: Partial<typeof sensor>): void =>
    adjust({ sensor: { ...sensor, ...changes } });
  return (
    <SidePanel title="Degrade">
      <p>
        Turns a clean photo or clip into a test case, with simulated events and the original as the reference.
      </p>
      <Switch
        label="Degrade this recording"
        checked={isOn}
        onChange={(checked) => detach(switchDegradation(checked))}
      />
      <h3>Frames</h3>
      <SliderField
        label="Exposure (stops)"
        {...BOUNDS.stops}
        value={stops}
        onChange={(value) => adjust({ stops: value })}
      />
      <SliderField
        label="Sensor noise"
        {...BOUNDS.noise}
        value={noise}
        onChange={(value) => adjust({ noise: value })}
      />
      <SliderField
        label="Camera motion over a still (px a frame)"
        {...BOUNDS.motion}
        value={motion}
        onChange={(value) => adjust({ motion: value })}
      />
      <h3>Event camera</h3>
      {SENSOR_SLIDERS.map(([name, label]) => (
        <SliderField
          key={name}
          label={label}
          code={name}
          {...BOUNDS[name]}
          value={sensor[name]}
          onChange={(value) => adjustSensor({ [name]: value })}
        />
      ))}
      <div className={styles.pair}>
        <Switch label="Bayer filter" checked={sensor.bayer} onChange={(bayer) => adjustSensor({ bayer })} />
        <span>
          Seed{' '}
          <NumberField
            aria-label="Seed"
            {...BOUNDS.dvs_emulator_seed}
            value={String(sensor.dvs_emulator_seed)}
            onCommit={(seed) => adjustSensor({ dvs_emulator_seed: Math.round(seed) })}
          />
        </span>
      </div>
    </SidePanel>
  );
}
