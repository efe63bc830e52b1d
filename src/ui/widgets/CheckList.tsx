import type { ReactElement } from 'react';
import styles from './CheckList.module.css';

interface Props<T> {
  label: string;
  options: readonly { value: T; label: string; isDisabled?: boolean }[];
  chosen: readonly T[];
  onChange: (chosen: T[]) => void;
}

export function CheckList<T extends string>({ label, options, chosen, onChange }: Props<T>): ReactElement {
  return (
    <fieldset className={styles.checks}>
      <legend>{label}</legend>
      {options.map(({ value, label: text, isDisabled }) => (
        <label key={value}>
          <input
            type="checkbox"
            checked={chosen.includes(value)}
            disabled={isDisabled}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, value] : chosen.filter((each) => each !== value))
            }
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}
