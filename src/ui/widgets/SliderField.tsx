import { type ReactElement, useId } from 'react';
import type { Bounds } from '../../contract/parse';
import { NumberField } from './NumberField';
import styles from './SliderField.module.css';

interface Props extends Bounds {
  label: string;
  /** The setting's name in scripts, and in v2e. */
  code?: string;
  value: number;
  disabled?: boolean;
  onChange: (value: number) => void;
}

export function SliderField({ label, code, value, onChange, ...rest }: Props): ReactElement {
  const id = useId();
  return (
    <div className={styles.slider}>
      <label htmlFor={id}>
        {label} {code && <code>{code}</code>}
      </label>
      <input
        {...rest}
        id={id}
        type="range"
        value={value}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
      <NumberField {...rest} aria-label={`${label}, exactly`} value={String(value)} onCommit={onChange} />
    </div>
  );
}
