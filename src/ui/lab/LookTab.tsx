import type { ReactElement } from 'react';
import type { Measurement } from '../../contract/messages';
import { ERROR_GAINS, EXPOSURE_BOUNDS } from '../../contract/view-settings';
import { useStore } from '../../state/store';
import { changeView } from '../../state/view';
import { CommandButtons } from '../commands/CommandButtons';
import { comparand } from '../panes/captions';
import { ChoiceField, Fields } from '../widgets/Fields';
import { SliderField } from '../widgets/SliderField';
import { Switch } from '../widgets/Switch';
import { Histogram } from './Histogram';
import styles from './Lab.module.css';
import { OtherFields } from './OtherFields';

const OUTPUT_VIEWS = [
  { value: 'picture', label: 'The picture' },
  { value: 'wipe', label: 'A wipe' },
  { value: 'absolute', label: 'Absolute error' },
  { value: 'signed', label: 'Signed error' },
] as const;
const AGAINST = [
  { value: 'input', label: 'The input' },
  { value: 'other', label: 'Another output' },
  { value: 'reference', label: 'The reference' },
] as const;
const GAINS = ERROR_GAINS.map((value) => ({ value, label: `× ${value}` }));

function ScoreRow({ label, scores }: { label: string; scores?: Measurement }): ReactElement {
  return (
    <tr>
      <th>{label}</th>
      <td>{scores?.psnr?.toFixed(3) ?? '–'}</td>
      <td>{scores?.ssim?.toFixed(4) ?? '–'}</td>
      <td>{scores?.l1?.toFixed(4) ?? '–'}</td>
      <td>{scores?.mean.toFixed(3) ?? '–'}</td>
    </tr>
  );
}

function flip(isFlipped: boolean): () => void {
  return () => useStore.setState({ isFlipped });
}

export function LookTab(): ReactElement {
  const view = useStore((state) => state.view);
  const against = useStore(comparand);
  const hasReference = useStore((state) => state.recording?.hasReference);
  const measurement = useStore((state) =>
    state.measurement?.of === state.output ? state.measurement : undefined,
  );
  const analysis = useStore((state) => (state.analysis?.of === state.output ? state.analysis : undefined));
  const { region } = view;
  return (
    <>
      <CommandButtons ids={['zoom-in', 'zoom-out', 'fit', 'actual-size']} />
      <Fields>
        <ChoiceField
          label="Output shows"
          options={OUTPUT_VIEWS}
          value={view.output}
          onChange={(output) => changeView({ output })}
        />
        <ChoiceField
          label="Compare with"
          options={AGAINST.slice(0, hasReference ? 3 : 2)}
          value={against}
          onChange={(value) => changeView({ against: value })}
        />
        {against === 'other' && <OtherFields />}
        <ChoiceField
          label="Error scale"
          options={GAINS}
          value={view.errorGain}
          onChange={(errorGain) => changeView({ errorGain })}
        />
      </Fields>
      <div className={styles.buttons}>
        <button
          type="button"
          title="Or hold C"
          onPointerDown={flip(true)}
          onPointerUp={flip(false)}
          onPointerLeave={flip(false)}
          onKeyDown={({ key }) => useStore.setState({ isFlipped: key === ' ' || key === 'Enter' })}
          onKeyUp={flip(false)}
        >
          Hold to flip
        </button>
        <Switch
          label="Mark clipping"
          checked={view.clipping}
          onChange={(clipping) => changeView({ clipping })}
        />
      </div>
      <SliderField
        label="Display exposure (stops)"
        {...EXPOSURE_BOUNDS}
        value={view.exposure}
        onChange={(exposure) => changeView({ exposure })}
      />
      <h3>Scores</h3>
      <CommandButtons ids={['draw-region', 'clear-region']} />
      <table className={styles.table} aria-label="This frame's scores">
        <thead>
          <tr>
            <th>Of</th>
            <th>PSNR</th>
            <th>SSIM</th>
            <th>L1</th>
            <th>Mean</th>
          </tr>
        </thead>
        <tbody>
          <ScoreRow label="Frame" scores={measurement} />
          {region && <ScoreRow label="Region" scores={analysis?.region} />}
        </tbody>
      </table>
      {region && (
        <p>
          The region is {region.width}×{region.height} at {region.left}, {region.top}.
        </p>
      )}
      <h3>Histograms{region && ' of the region'}</h3>
      {Object.entries(analysis?.histograms ?? {}).map(
        ([name, counts]) => counts && <Histogram key={name} name={name} counts={counts} />,
      )}
    </>
  );
}
