import type { ReactElement } from 'react';
import { DEGRADATION_BOUNDS as BOUNDS } from '../../contract/degradation';
import type { Degradation } from '../../contract/messages';
import {
  adjustDegradation,
  keepsOwnEvents,
  resetDegradation,
  switchDegradation,
} from '../../state/degrading';
import { detach, useStore } from '../../state/store';
import { AmountField, Fields } from '../widgets/Fields';
import { Notes } from '../widgets/Notes';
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
  const controls = useStore((state) => state.degradeControls);
  const recording = useStore((state) => state.recording);
  const { stops, noise, photonNoise, shutter, motion, keepsEvents, sensor } = controls;
  const simulates = !keepsOwnEvents(controls, recording);
  const adjustSensor = (changes: Partial<typeof sensor>): void =>
    adjust({ sensor: { ...sensor, ...changes } });
  return (
    <SidePanel title="Degrade">
      <p>Turns a clean photo or clip into a test case, with the original as the reference.</p>
      <div data-row>
        <Switch
          label="Degrade this recording"
          checked={isOn}
          onChange={(checked) => detach(switchDegradation(checked))}
        />
        <button type="button" onClick={() => detach(resetDegradation())}>
          Reset
        </button>
      </div>
      <h3>Frames</h3>
      <SliderField
        label="Exposure (stops)"
        {...BOUNDS.stops}
        value={Number(stops.toFixed(2))}
        onChange={(value) => adjust({ stops: value })}
      />
      <Fields>
        <AmountField
          label="Light factor"
          step="any"
          nudge={(factor, direction) => factor * 2 ** (direction * BOUNDS.stops.step)}
          min={2 ** BOUNDS.stops.min}
          max={2 ** BOUNDS.stops.max}
          value={String(Number((2 ** stops).toPrecision(3)))}
          onCommit={(factor) => adjust({ stops: Math.log2(factor) })}
        />
      </Fields>
      <SliderField
        label="Sensor noise"
        {...BOUNDS.noise}
        value={noise}
        onChange={(value) => adjust({ noise: value })}
      />
      <SliderField
        label="Photon noise (× variance)"
        {...BOUNDS.photonNoise}
        value={photonNoise}
        onChange={(value) => adjust({ photonNoise: value })}
      />
      <SliderField
        label="Shutter (frames; 1 is none)"
        {...BOUNDS.shutter}
        value={shutter}
        onChange={(value) => adjust({ shutter: value })}
      />
      {isOn && <Notes notes={recording?.notes} />}
      <SliderField
        label="Camera motion over a still (px a frame)"
        {...BOUNDS.motion}
        value={motion}
        disabled={!simulates || recording?.original.isClip}
        onChange={(value) => adjust({ motion: value })}
      />
      <h3>Event camera</h3>
      {recording?.original.hasEvents && (
        <Switch
          label="Keep the recording’s own events"
          checked={keepsEvents}
          onChange={(checked) => adjust({ keepsEvents: checked })}
        />
      )}
      {simulates &&
        SENSOR_SLIDERS.map(([name, label]) => (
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
        {simulates && (
          <Switch label="Bayer filter" checked={sensor.bayer} onChange={(bayer) => adjustSensor({ bayer })} />
        )}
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
