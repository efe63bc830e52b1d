import type { ReactElement } from 'react';
import { useStore } from '../../state/store';
import styles from './Controls.module.css';

function Readout({ label, text }: { label: string; text: string | undefined }): ReactElement {
  return (
    <div>
      <dt>{label}</dt>
      <dd data-readout={label}>{text ?? '–'}</dd>
    </div>
  );
}

export function Readouts(): ReactElement {
  const measurement = useStore((state) => state.measurement);
  const isCurrent = useStore(
    (state) => state.measurement?.of === state.output && state.freshness !== 'stopped',
  );
  const hasReference = useStore((state) => state.recording?.hasReference);
  const shown = isCurrent ? measurement : undefined;
  return (
    <dl className={styles.readouts}>
      <Readout label="Achieved mean" text={shown?.mean.toFixed(3)} />
      {hasReference && <Readout label="PSNR" text={shown?.psnr?.toFixed(2).concat(' dB')} />}
      {hasReference && <Readout label="SSIM" text={shown?.ssim?.toFixed(3)} />}
    </dl>
  );
}
